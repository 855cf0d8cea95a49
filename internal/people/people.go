// Package people keeps what people and servers have chosen: names, profiles and
// settings.
package people

import "github.com/parlor/parlor/storage"

// Directory reads and changes names, profiles and settings in the store.
type Directory struct {
	Store storage.Store
}

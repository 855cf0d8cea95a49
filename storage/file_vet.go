package storage

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// vetPages bounds the pages of the tree that are read at opening. It covers a
// small file whole, and the upper levels of a big one. A file without a free
// list is read whole, since bbolt is about to follow all of its pointers.
const vetPages = 2048

// The layout of a bbolt file, version 2, in the machine's own byte order.
const (
	pageHeader  = 16 // id (8), kind (2), count (2), further pages (4)
	elementSize = 16 // of a branch: offset, key size (4 each), child (8); of a leaf: flags, offset, key size, value size
	metaFree    = pageHeader + 32
	metaTx      = pageHeader + 48

	branchPage = 0x01
	leafPage   = 0x02
	freePage   = 0x10
	bucketFlag = 0x01
	noFreeList = math.MaxUint64
)

var errForeign = errors.New("not a Parlor database")

// vet looks over an existing file without writing to it. bbolt trusts every page
// but the first two, and its own check reads the whole file and can crash on a
// damaged one, so the pages are read here with every offset checked.
func (s *fileStore) vet() error {
	db, err := bolt.Open(s.path, 0, &bolt.Options{ReadOnly: true, Timeout: lockWait, NoStatistics: true})
	if err != nil {
		if _, system := errors.AsType[*fs.PathError](err); system || errors.Is(err, bolterrors.ErrTimeout) {
			return err
		}
		return errForeign
	}
	defer db.Close()
	file, err := os.Open(s.path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	return db.View(func(tx *bolt.Tx) error {
		if info.Size() < tx.Size() {
			return s.damaged("it is cut short")
		}
		size := uint64(db.Info().PageSize)
		v := &vetting{file: file, pageSize: size, taken: make([]bool, uint64(tx.Size())/size)}
		freeList, err := v.freeListPage(uint64(tx.ID()))
		if err != nil {
			return err
		}
		s.freeListUnsaved = freeList == noFreeList
		if err := v.tree(uint64(tx.Cursor().Bucket().Root()), s.freeListUnsaved); err != nil {
			return s.damaged(err.Error())
		}
		if name, _ := tx.Cursor().First(); name != nil && tx.Bucket([]byte(dataBucket)) == nil {
			return errForeign
		}
		if err := v.freeList(freeList); err != nil {
			return s.damaged(err.Error())
		}
		return nil
	})
}

type vetting struct {
	file     *os.File
	pageSize uint64
	// taken marks the pages that something has laid claim to. A second claim
	// means a loop, or data that the next commit would overwrite.
	taken []bool
}

func u16(b []byte) uint64 { return uint64(binary.NativeEndian.Uint16(b)) }
func u32(b []byte) uint64 { return uint64(binary.NativeEndian.Uint32(b)) }
func u64(b []byte) uint64 { return binary.NativeEndian.Uint64(b) }

func (v *vetting) claim(id uint64) error {
	if id < 2 || id >= uint64(len(v.taken)) || v.taken[id] {
		return fmt.Errorf("page %d is out of place", id)
	}
	v.taken[id] = true
	return nil
}

// read returns a claimed page, with the further pages that it runs on into.
func (v *vetting) read(id uint64) ([]byte, error) {
	page := make([]byte, v.pageSize)
	if _, err := v.file.ReadAt(page, int64(id*v.pageSize)); err != nil {
		return nil, err
	}
	if u64(page) != id {
		return nil, unreadable(id)
	}
	further := u32(page[12:])
	for i := range further {
		if err := v.claim(id + 1 + i); err != nil {
			return nil, err
		}
	}
	page = append(page, make([]byte, further*v.pageSize)...)
	_, err := v.file.ReadAt(page[v.pageSize:], int64((id+1)*v.pageSize))
	return page, err
}

func unreadable(id uint64) error { return fmt.Errorf("page %d is unreadable", id) }

// tree checks the pages under root, level by level: all of them, or the first vetPages.
func (v *vetting) tree(root uint64, all bool) error {
	if err := v.claim(root); err != nil {
		return err
	}
	queue := []uint64{root}
	for i := 0; i < len(queue) && (all || i < vetPages); i++ {
		page, err := v.read(queue[i])
		if err != nil {
			return err
		}
		below, ok := children(page)
		if !ok {
			return unreadable(queue[i])
		}
		for _, id := range below {
			if err := v.claim(id); err != nil {
				return err
			}
		}
		queue = append(queue, below...)
	}
	return nil
}

// children returns the pages that a page of the tree points to, and whether its
// elements are in bounds and in order.
func children(page []byte) (ids []uint64, ok bool) {
	if len(page) < pageHeader {
		return nil, false
	}
	kind, count, size := u16(page[8:]), u16(page[10:]), uint64(len(page))
	if kind != leafPage && (kind != branchPage || count == 0) || pageHeader+count*elementSize > size {
		return nil, false
	}
	var previous []byte
	for i := range count {
		at := pageHeader + i*elementSize
		e := page[at:]
		start, keySize, valueSize := at+u32(e), u32(e[4:]), uint64(0)
		if kind == leafPage {
			start, keySize, valueSize = at+u32(e[4:]), u32(e[8:]), u32(e[12:])
		}
		if start+keySize+valueSize > size || bytes.Compare(page[start:start+keySize], previous) <= 0 {
			return nil, false
		}
		previous = page[start : start+keySize]
		value := page[start+keySize:][:valueSize]
		switch {
		case kind == branchPage:
			ids = append(ids, u64(e[8:]))
		case u32(e)&bucketFlag == 0:
		case len(value) < 16: // a bucket is its root page and a counter, of 8 bytes each
			return nil, false
		case u64(value) != 0:
			ids = append(ids, u64(value))
		default: // a small bucket's one page follows in the value
			if below, ok := children(value[16:]); !ok || len(below) > 0 {
				return nil, false
			}
		}
	}
	return ids, true
}

// freeListPage returns where the free list of a transaction is, or noFreeList.
func (v *vetting) freeListPage(tx uint64) (uint64, error) {
	meta := make([]byte, metaTx+8)
	_, err := v.file.ReadAt(meta, int64(tx%2*v.pageSize))
	if err == nil && u64(meta[metaTx:]) != tx {
		// A copy made by bbolt has the newest transaction in the first page.
		_, err = v.file.ReadAt(meta, int64((tx+1)%2*v.pageSize))
	}
	return u64(meta[metaFree:]), err
}

// freeList checks the list of free pages, if the file has one.
func (v *vetting) freeList(id uint64) error {
	if id == noFreeList {
		return nil
	}
	if err := v.claim(id); err != nil {
		return err
	}
	page, err := v.read(id)
	if err != nil {
		return err
	}
	count, ids := u16(page[10:]), page[pageHeader:]
	if count == 0xffff { // the true count did not fit, and comes first
		count, ids = u64(ids), ids[8:]
	}
	if u16(page[8:]) != freePage || count > uint64(len(ids))/8 {
		return unreadable(id)
	}
	for i := range count {
		if err := v.claim(u64(ids[8*i:])); err != nil {
			return err
		}
	}
	return nil
}

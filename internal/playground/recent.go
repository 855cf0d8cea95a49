package playground

// recent is a map that forgets its oldest keys beyond a limit.
type recent[V any] struct {
	limit  int
	values map[string]V
	keys   []string
}

func (r *recent[V]) put(key string, value V) {
	if r.values == nil {
		r.values = map[string]V{}
	}
	if _, known := r.values[key]; !known {
		r.keys = append(r.keys, key)
	}
	r.values[key] = value
	if len(r.keys) > r.limit {
		delete(r.values, r.keys[0])
		r.keys = r.keys[1:]
	}
}

// appendCapped appends to a log that keeps its newest limit entries.
func appendCapped[T any](log []T, entry T, limit int) []T {
	if len(log) >= limit {
		clear(log[:1])
		log = log[1:]
	}
	return append(log, entry)
}

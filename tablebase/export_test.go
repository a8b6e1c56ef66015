package tablebase

// ListWithRoom lists with a buffer small enough to need many passes.
func (t *Table) ListWithRoom(o ListOptions, room uint64) (values []Value, err error) {
	err = t.list(o, room, func(v Value) bool { values = append(values, v); return true })
	return values, err
}

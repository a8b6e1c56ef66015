package solve

// WithFault returns o with a hook that runs before each write and sync, and may fail it.
func (o Options) WithFault(fault func(operation string) error) Options {
	o.fault = fault
	return o
}

package value

// Counts are positions by their result for the player to move.
type Counts struct {
	Win  uint64 `json:"win"`
	Loss uint64 `json:"loss"`
	Draw uint64 `json:"draw"`
}

// Largest is the largest Grundy value and the first slot that has it.
type Largest struct {
	Grundy uint64 `json:"grundy"`
	Slot   uint64 `json:"slot"`
}

// A Summary is what a table's header says about its values; it follows from them.
type Summary struct {
	Counts  Counts   `json:"counts"`
	Largest *Largest `json:"largest,omitempty"`
}

// Add takes in the summary of later slots.
func (s *Summary) Add(o Summary) {
	s.Counts.Win += o.Counts.Win
	s.Counts.Loss += o.Counts.Loss
	s.Counts.Draw += o.Counts.Draw
	if o.Largest != nil && (s.Largest == nil || o.Largest.Grundy > s.Largest.Grundy) {
		s.Largest = o.Largest
	}
}

// Equal reports whether the two say the same.
func (s Summary) Equal(o Summary) bool {
	return s.Counts == o.Counts && (s.Largest == nil) == (o.Largest == nil) && (s.Largest == nil || *s.Largest == *o.Largest)
}

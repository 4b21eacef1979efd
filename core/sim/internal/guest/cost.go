package guest

// A Cost is about what a record that is kept for the program takes of the host's
// memory. It is stated, and never measured, so that it is the same on every host.
type Cost struct {
	Bytes int64
	// Clocks counts its hb.Clocks, which grow with the number of threads.
	Clocks int64
}

// Times returns the cost of several such records.
func (c Cost) Times(count int) Cost {
	return Cost{Bytes: int64(count) * c.Bytes, Clocks: int64(count) * c.Clocks}
}

// Accountant counts against the limit on memory whatever a program can make a library keep without end.
type Accountant interface {
	// Hold ends the execution if there is no room.
	Hold(cost Cost)
	// LetGo undoes a Hold, which may have been another thread's.
	LetGo(cost Cost)
}

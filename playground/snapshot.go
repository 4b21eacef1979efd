package playground

import "github.com/heddle-ir/heddle/core/sim"

// A Pause says where to stop a run, to look at it. Stepping keeps no state: each
// step is a new request, with the last response's token as its Replay.
type Pause struct {
	// Step is the number of steps to take.
	Step int64 `json:"step"`
	// Advance asks to go on from there until a thread reaches another line.
	Advance bool `json:"advance,omitempty"`
	// Thread, if set, is the only one to advance. The response's token records that.
	Thread *int `json:"thread,omitempty"`
}

// A Snapshot is a run at a [Pause], or at its end if that came first.
type Snapshot struct {
	Step int64 `json:"step"`
	// Previous is the last step before it at which a thread reached a new line.
	Previous int64 `json:"previous"`
	// Current is the thread that ran last.
	Current int           `json:"current"`
	Threads []ThreadState `json:"threads"`
	Globals []Variable    `json:"globals"`
}

// A ThreadState is one thread of a [Snapshot].
type ThreadState struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
	// State is "running", "idle", "asleep" or "waits for ...".
	State    string `json:"state"`
	Runnable bool   `json:"runnable"`
	// Frames starts with the innermost call.
	Frames []Frame `json:"frames"`
}

// A Frame is one call of a thread.
type Frame struct {
	Function string `json:"function"`
	Place
	Variables []Variable `json:"variables"`
}

// A Variable has its value as a debugger prints it.
type Variable struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func newSnapshot(s *sim.Snapshot) *Snapshot {
	if s == nil {
		return nil
	}
	return &Snapshot{s.Step, s.Previous, s.Current, convert(s.Threads, newThreadState), convert(s.Globals, newVariable)}
}

func newThreadState(t sim.ThreadState) ThreadState {
	return ThreadState{t.ID, threadName(t.ID), readable(t.State), t.Runnable, convert(t.Frames, newFrame)}
}

func newFrame(f sim.StackFrame) Frame {
	return Frame{readable(f.Function), newBarePlace(f.At), convert(f.Variables, newVariable)}
}

func newVariable(b sim.Binding) Variable { return Variable{readable(b.Name), readable(b.Value)} }

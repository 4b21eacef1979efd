package playground

import "github.com/heddle-ir/heddle/core/sim"

// A Pause says where to stop a run, to look at it. Stepping keeps no state: each
// step is a new request, with the last response's token as its Replay.
type Pause struct {
	// Step is the number of steps to take.
	Step int64 `json:"step"`
	// Advance asks to go on from there to the next stop: until a thread reaches another line.
	Advance bool `json:"advance,omitempty"`
	// Thread, if set, is the only one to advance. The response's token records that.
	Thread *int `json:"thread,omitempty"`
	// ByAccess puts the stops just after each access to what threads share, and not at lines.
	ByAccess bool `json:"byAccess,omitempty"`
	// AtFork, in place of Step and Advance, asks for the first moment with two threads, or else for the first stop.
	AtFork bool `json:"atFork,omitempty"`
}

// A Snapshot is a run at a [Pause], or at its end if that came first.
type Snapshot struct {
	Step int64 `json:"step"`
	// Previous is the last stop before it.
	Previous int64 `json:"previous"`
	// Current is the thread that ran last.
	Current int           `json:"current"`
	Threads []ThreadState `json:"threads"`
	Globals []Variable    `json:"globals"`
	// Accesses are the last few to what threads share, oldest first.
	Accesses []Access `json:"accesses"`
}

// An Access is something that a thread has done to what threads share.
type Access struct {
	Place
	Thread int `json:"thread"`
	// Step is the one just after it.
	Step int64 `json:"step"`
	// What is text such as "read 0 from counter".
	What string `json:"what"`
}

// A ThreadState is one thread of a [Snapshot].
type ThreadState struct {
	ID   int    `json:"id"`
	Name string `json:"name"`
	// State is "running", "idle", "asleep", "stopped" or "waits for ...".
	State    string `json:"state"`
	Runnable bool   `json:"runnable"`
	// Next is the shared access that it is just about to make, as in "write counter".
	Next string `json:"next,omitempty"`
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
	Name string `json:"name"`
	// Type is as C spells it, if the IR says.
	Type  string `json:"type,omitempty"`
	Value string `json:"value"`
}

func newSnapshot(s *sim.Snapshot) *Snapshot {
	if s == nil {
		return nil
	}
	return &Snapshot{
		Step: s.Step, Previous: s.Previous, Current: s.Current,
		Threads:  convert(s.Threads, newThreadState),
		Globals:  convert(s.Globals, newVariable),
		Accesses: convert(s.Accesses, newAccess),
	}
}

func newAccess(a sim.Access) Access {
	return Access{Place: newBarePlace(a.At), Thread: a.At.Thread, Step: a.At.Step, What: readable(a.What)}
}

func newThreadState(t sim.ThreadState) ThreadState {
	return ThreadState{
		ID: t.ID, Name: threadName(t.ID), State: readable(t.State), Runnable: t.Runnable,
		Next: readable(t.Next), Frames: convert(t.Frames, newFrame),
	}
}

func newFrame(f sim.StackFrame) Frame {
	return Frame{
		Function:  readable(f.Function),
		Place:     newBarePlace(f.At),
		Variables: convert(f.Variables, newVariable),
	}
}

func newVariable(b sim.Binding) Variable {
	return Variable{Name: readable(b.Name), Type: readable(b.Type), Value: readable(b.Value)}
}

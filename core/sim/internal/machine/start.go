package machine

import (
	"encoding/binary"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// start is the main thread's first function.
func (m *Machine) start(guest.Thread, guest.Args) {
	t := m.threads[0]
	t.holdThread(t.id)
	for index := 1; index < len(m.program.Statics); index++ {
		m.load(t, index)
	}
	args := []uint64{uint64(len(m.config.Args)), t.stringArray(m.config.Args), t.stringArray(m.config.Env)}
	constructors := m.program.Constructors
	t.callEach(&constructors, args, func() {
		t.Call(m.program.Main, args, func(status uint64) {
			t.startNative(m.lookUp(t, guest.MainReturns), []uint64{status})
		})
	})
}

// load gives a static its object.
func (m *Machine) load(t *Thread, index int) {
	static := m.program.Statics[index]
	if static.Kind == memory.Missing {
		for _, library := range m.config.Libraries {
			if value := library.Variable(t, static.Name, memory.Address(memory.Statics, index)); value != nil {
				static.Kind, static.Size, static.Image = memory.Global, uint64(len(value)), value
				break
			}
		}
	}
	address := t.allocate(memory.Statics, static.Size, memory.Object{Kind: static.Kind, Origin: uint32(index), Defined: true})
	copy(t.contents(address), static.Image)
}

// stringArray makes a list of C strings that ends in a null pointer.
func (t *Thread) stringArray(texts []string) uint64 {
	var pointers []byte
	for _, text := range texts {
		address := t.Allocate(memory.Runtime, uint64(len(text))+1, true)
		copy(t.contents(address), text)
		pointers = binary.LittleEndian.AppendUint64(pointers, address)
	}
	array := t.Allocate(memory.Runtime, uint64(len(pointers))+8, true)
	copy(t.contents(array), pointers)
	return array
}

// callEach takes functions off a list and calls them.
func (t *Thread) callEach(functions *[]uint64, args []uint64, then func()) {
	if len(*functions) == 0 {
		then()
		return
	}
	first := (*functions)[0]
	*functions = (*functions)[1:]
	t.Call(first, args, func(uint64) { t.callEach(functions, args, then) })
}

// Exit implements guest.Control.
func (t *Thread) Exit(status int, finalize bool) {
	m := t.machine
	if !finalize {
		m.destructors = nil
	}
	t.callEach(&m.destructors, nil, func() {
		t.Await(guest.Event{Kind: guest.Exit}, func() {
			if t.onExit != nil {
				t.onExit()
			}
			m.exit(status)
		})
	})
}

func (m *Machine) exit(status int) {
	m.ExitCode = int(uint8(status))
	m.stop(Exited)
}

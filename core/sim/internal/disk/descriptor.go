package disk

import (
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// The flags of open.
const (
	ReadOnly   = 0
	WriteOnly  = 1
	ReadWrite  = 2
	AccessMode = 3
	Create     = 0o100
	Exclusive  = 0o200
	Truncate   = 0o1000
	Append     = 0o2000
	OnlyFolder = 0o200000
)

// mostDescriptors is Linux's usual limit.
const mostDescriptors = 1024

// Handle returns what a descriptor has open, or nil.
func (d *Disk) Handle(descriptor int) *Handle {
	if descriptor < 0 || descriptor >= len(d.descriptors) {
		return nil
	}
	return d.descriptors[descriptor]
}

// handle opens a node, for one descriptor that the caller must install.
func (d *Disk) handle(n *node, flags int) *Handle {
	n.descriptors++
	return &Handle{disk: d, node: n, Flags: flags &^ (Create | Exclusive | Truncate)}
}

// firstFree returns the lowest descriptor that is free, from some number on.
func (d *Disk) firstFree(from int) (int, guest.Errno) {
	for descriptor := from; descriptor < mostDescriptors; descriptor++ {
		if d.Handle(descriptor) == nil {
			return descriptor, 0
		}
	}
	return 0, guest.EMFILE
}

func (d *Disk) install(descriptor int, h *Handle) {
	for len(d.descriptors) <= descriptor {
		d.descriptors = append(d.descriptors, nil)
	}
	d.descriptors[descriptor] = h
}

// Open returns a new descriptor. The permissions are for a file that it creates.
func (d *Disk) Open(name string, flags int, permissions uint32) (descriptor int, err guest.Errno) {
	descriptor, err = d.firstFree(0)
	if err != 0 {
		return 0, err
	}
	resolved, n, err := d.locate(name)
	switch {
	case err != 0:
	case n != nil:
		err = d.admit(n, flags)
	case flags&Create == 0:
		err = guest.ENOENT
	case strings.HasSuffix(name, "/"):
		err = guest.EISDIR
	default:
		n, err = d.create(resolved, regular, permissions)
	}
	if err != 0 {
		return 0, err
	}
	d.install(descriptor, d.handle(n, flags))
	return descriptor, 0
}

// Reopen is Open for what a descriptor has open.
func (d *Disk) Reopen(old, flags int) (descriptor int, err guest.Errno) {
	h := d.Handle(old)
	if h == nil {
		return 0, guest.EBADF
	}
	descriptor, err = d.firstFree(0)
	if err == 0 {
		err = d.admit(h.node, flags)
	}
	if err == 0 {
		d.install(descriptor, d.handle(h.node, flags))
	}
	return descriptor, err
}

// neededPermissions are by the access mode. Linux takes the fourth, which has no name, to need both.
var neededPermissions = [...]uint32{
	ReadOnly:   mayRead,
	WriteOnly:  mayWrite,
	ReadWrite:  mayRead | mayWrite,
	AccessMode: mayRead | mayWrite,
}

// admit checks that something that exists may be opened, and empties it if the flags ask for that.
func (d *Disk) admit(n *node, flags int) guest.Errno {
	switch {
	case flags&Create != 0 && flags&Exclusive != 0:
		return guest.EEXIST
	case n.kind == folder && flags&(AccessMode|Create) != ReadOnly:
		return guest.EISDIR
	case n.kind != folder && flags&OnlyFolder != 0:
		return guest.ENOTDIR
	case !n.permits(neededPermissions[flags&AccessMode]):
		return guest.EACCES
	case n.kind == regular && flags&Truncate != 0:
		return d.resize(n, 0)
	}
	return 0
}

// Close frees a descriptor.
func (d *Disk) Close(descriptor int) guest.Errno {
	h := d.Handle(descriptor)
	if h == nil {
		return guest.EBADF
	}
	d.descriptors[descriptor] = nil
	h.node.descriptors--
	d.collect(h.node)
	return 0
}

// Duplicate returns the lowest free descriptor from some number on, which then shares the handle of another.
func (d *Disk) Duplicate(old, from int) (int, guest.Errno) {
	if from < 0 || from >= mostDescriptors {
		return 0, guest.EINVAL
	}
	descriptor, err := d.firstFree(from)
	if err != 0 {
		return 0, err
	}
	return descriptor, d.Redirect(old, descriptor)
}

// Redirect makes a descriptor share the handle of another, as dup2 does.
func (d *Disk) Redirect(old, descriptor int) guest.Errno {
	h := d.Handle(old)
	if h == nil || descriptor < 0 || descriptor >= mostDescriptors {
		return guest.EBADF
	}
	// The count goes up first, since the two descriptors may be the same.
	h.node.descriptors++
	d.Close(descriptor)
	d.install(descriptor, h)
	return 0
}

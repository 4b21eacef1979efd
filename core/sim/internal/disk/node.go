package disk

import "github.com/heddle-ir/heddle/core/sim/internal/guest"

type kind uint8

// The kinds of node. Those after regular are devices.
const (
	folder kind = iota
	regular
	null   // is empty, and takes any write
	zero   // is endless zeros
	full   // is like zero, but has no room
	random // is endless bytes that follow the seed
	stdout
	stderr
)

// A node is a file, a folder or a device, apart from its name.
type node struct {
	kind        kind
	inode       uint64
	permissions uint32
	data        []byte
	// borrowed says that data is the Input's, which takes no capacity and is copied before a change.
	borrowed bool
	// pending says that data is not known yet.
	pending bool
	// written says that the user has not got this content under this name.
	written bool
	// A node's capacity is given back once it is unlinked and has no descriptors.
	unlinked    bool
	descriptors int
}

func (d *Disk) newNode(kind kind, permissions uint32) *node {
	d.inodes++
	return &node{kind: kind, inode: d.inodes, permissions: permissions & 0o7777}
}

// cost is how much of the capacity the data takes.
func (n *node) cost() int64 {
	if n.borrowed {
		return 0
	}
	return int64(len(n.data))
}

// resize makes a regular file ready for a change. What it gains is zeros.
func (d *Disk) resize(n *node, size int64) guest.Errno {
	if err := d.reserve(size - n.cost()); err != 0 {
		return err
	}
	former := int64(len(n.data))
	n.data = n.data[:min(size, former)]
	// A copy also lets go of the room that a file no longer needs.
	if n.borrowed || size < former/2 {
		n.data = append([]byte(nil), n.data...)
	}
	n.data = append(n.data, make([]byte, max(size-former, 0))...)
	n.borrowed = false
	n.written = true
	return 0
}

// collect gives back the capacity of a node that nothing can reach any more.
func (d *Disk) collect(n *node) {
	if n.unlinked && n.descriptors == 0 {
		d.used -= n.cost() + entryCost
		n.data = nil
	}
}

// What a program may ask to do with a file, as access has it.
const (
	mayWrite = 2
	mayRead  = 4
)

// permits goes by the owner's permissions, since the program owns every file.
func (n *node) permits(wanted uint32) bool { return wanted&^(n.permissions>>6) == 0 }

// A Status is what stat tells.
type Status struct {
	Inode uint64
	// Mode has the type and the permissions.
	Mode  uint32
	Links int
	Size  int64
}

// The types in a mode.
const (
	TypeDevice  = 0o020000
	TypeFolder  = 0o040000
	TypeRegular = 0o100000
	TypeMask    = 0o170000
)

// BlockSize is the unit in which files are stored, and in which stdio buffers them.
const BlockSize = 4096

func (n *node) status() (Status, guest.Errno) {
	switch {
	case n.pending:
		return Status{}, Pending
	case n.kind == folder:
		return Status{Inode: n.inode, Mode: TypeFolder | n.permissions, Links: 2, Size: BlockSize}, 0
	case n.kind != regular:
		return Status{Inode: n.inode, Mode: TypeDevice | n.permissions, Links: 1}, 0
	}
	status := Status{Inode: n.inode, Mode: TypeRegular | n.permissions, Size: int64(len(n.data))}
	if !n.unlinked {
		status.Links = 1
	}
	return status, 0
}

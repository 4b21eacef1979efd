// Package disk is the file system of one execution. It lives in memory, starts
// with the files that the user gave, and answers as Linux does.
//
// A file is known by its cleaned name, which is relative to the folder that the
// program starts in unless it is absolute. There are no links.
//
// As in Linux, there are three levels. A name leads to a node, which has the content
// (node.go, names.go). Opening that makes a [Handle], which has a position (handle.go).
// A descriptor is a number for a handle (descriptor.go). Errors are Linux's numbers, and 0 is none.
package disk

import (
	"maps"
	"math/rand/v2"
	"path"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

const (
	// Capacity bounds the bytes that a program's own files hold.
	Capacity = 64 << 20
	// entryCost is what a name takes of the capacity, so that empty files are bounded too.
	entryCost = 4096
	// home is the absolute name of the folder that the program starts in.
	home = "/program"

	longestName = 255
	longestPath = 4095
)

// These errors are not for the program to see. They end its execution.
const (
	// Exhausted means that the files would exceed the Capacity.
	Exhausted guest.Errno = 1000 + iota
	// Pending means that standard input is needed, and the host has not read it yet.
	Pending
)

// A File is a name with its contents. A name that ends in a slash is that of a folder.
type File struct {
	Name    string
	Content []byte
}

// An Input is what a disk starts with. Executions share it, and none changes it.
type Input struct {
	Files []File
	Stdin []byte
	// StdinPending says that Stdin is not known yet.
	StdinPending bool
	// Seed picks what /dev/urandom gives.
	Seed uint64
}

// A Disk is the files, the folders and the descriptors of a process.
type Disk struct {
	// nodes are by their resolved names. A folder keeps no list: it holds the names that start with its own.
	// The parent of each name is there too, or is built in.
	nodes map[string]*node
	// descriptors has nil for each that is free.
	descriptors []*Handle
	// current is the resolved name of the working folder.
	current string
	umask   uint32
	// used is how much of the Capacity is taken, and inodes counts the nodes that were ever made.
	used   int64
	inodes uint64
	random *rand.PCG
}

// New returns a disk whose three standard descriptors are open.
func New(input Input) *Disk {
	d := &Disk{nodes: map[string]*node{}, current: ".", umask: 0o022, random: rand.NewPCG(input.Seed, 0)}
	for _, file := range input.Files {
		d.give(file)
	}
	stdin := d.given(input.Stdin)
	stdin.pending = input.StdinPending
	d.descriptors = []*Handle{
		d.handle(stdin, ReadOnly),
		d.handle(d.newNode(stdout, 0o620), WriteOnly),
		d.handle(d.newNode(stderr, 0o620), WriteOnly),
	}
	return d
}

// give adds one of the user's files, and the folders that lead to it.
func (d *Disk) give(file File) {
	name := d.resolve(file.Name)
	if !strings.HasSuffix(file.Name, "/") {
		d.nodes[name] = d.given(file.Content)
		name = parent(name)
	}
	for ; d.lookUp(name) == nil; name = parent(name) {
		d.nodes[name] = d.newNode(folder, 0o755)
	}
}

// given returns a file that shares its content with the Input.
func (d *Disk) given(content []byte) *node {
	n := d.newNode(regular, 0o644)
	n.data = content
	n.borrowed = true
	return n
}

// resolve returns the one name under which a file is kept.
func (d *Disk) resolve(name string) string {
	if !path.IsAbs(name) {
		name = d.current + "/" + name
	}
	name = path.Clean(name)
	if name == home || strings.HasPrefix(name, home+"/") {
		return path.Clean("." + name[len(home):])
	}
	return name
}

func parent(name string) string { return path.Dir(name) }

// builtIn has what every machine has.
var builtIn = map[string]kind{
	".": folder, "/": folder, "/tmp": folder, "/dev": folder,
	"/dev/null": null, "/dev/zero": zero, "/dev/full": full, "/dev/random": random, "/dev/urandom": random,
}

// aliases are the names of what the standard descriptors have open.
var aliases = map[string]int{
	"/dev/stdin": 0, "/dev/fd/0": 0, "/proc/self/fd/0": 0,
	"/dev/stdout": 1, "/dev/fd/1": 1, "/proc/self/fd/1": 1,
	"/dev/stderr": 2, "/dev/fd/2": 2, "/proc/self/fd/2": 2,
}

// isBuiltIn reports whether a name exists on every disk. The folders above the first one, such as "../..", do.
func isBuiltIn(name string) bool {
	_, listed := builtIn[name]
	_, isAlias := aliases[name]
	return listed || isAlias || path.Base(name) == ".."
}

// lookUp returns the node of a resolved name, or nil. Built-in ones are made when they are first needed.
func (d *Disk) lookUp(name string) *node {
	if descriptor, isAlias := aliases[name]; isAlias {
		if handle := d.Handle(descriptor); handle != nil {
			return handle.node
		}
		return nil
	}
	if d.nodes[name] == nil && isBuiltIn(name) {
		if kind := builtIn[name]; kind == folder {
			d.nodes[name] = d.newNode(folder, 0o755)
		} else {
			d.nodes[name] = d.newNode(kind, 0o666)
		}
	}
	return d.nodes[name]
}

// locate resolves a name whose folder exists. The node is nil if that folder has no such entry.
func (d *Disk) locate(name string) (resolved string, n *node, err guest.Errno) {
	switch {
	case name == "":
		return "", nil, guest.ENOENT
	case len(name) > longestPath || len(path.Base(name)) > longestName:
		return "", nil, guest.ENAMETOOLONG
	}
	resolved = d.resolve(name)
	n = d.lookUp(resolved)
	switch {
	case len(resolved) > longestPath:
		return "", nil, guest.ENAMETOOLONG
	case n == nil:
		_, err = d.findFolder(parent(resolved))
	case n.kind != folder && strings.HasSuffix(name, "/"):
		err = guest.ENOTDIR
	}
	return resolved, n, err
}

// findFolder returns the folder of a resolved name. If there is none, the nearest thing above it decides the error.
func (d *Disk) findFolder(name string) (*node, guest.Errno) {
	nearest := name
	for d.lookUp(nearest) == nil {
		nearest = parent(nearest)
	}
	n := d.lookUp(nearest)
	switch {
	case n.kind != folder:
		return nil, guest.ENOTDIR
	case nearest != name:
		return nil, guest.ENOENT
	default:
		return n, 0
	}
}

// find is locate for something that must exist.
func (d *Disk) find(name string) (resolved string, n *node, err guest.Errno) {
	resolved, n, err = d.locate(name)
	if err == 0 && n == nil {
		err = guest.ENOENT
	}
	return resolved, n, err
}

// create adds an entry to a folder that exists.
func (d *Disk) create(resolved string, kind kind, permissions uint32) (*node, guest.Errno) {
	if !mayCreate(resolved) {
		return nil, guest.EACCES
	}
	if err := d.reserve(entryCost); err != 0 {
		return nil, err
	}
	n := d.newNode(kind, permissions&^d.umask)
	n.written = true
	d.nodes[resolved] = n
	return n, 0
}

// mayCreate reports whether an ordinary user could add a name.
func mayCreate(resolved string) bool { return parent(resolved) != "/" && parent(resolved) != "/dev" }

// reserve takes some of the capacity, or gives it back.
func (d *Disk) reserve(bytes int64) guest.Errno {
	if bytes > Capacity-d.used {
		return Exhausted
	}
	d.used += bytes
	return 0
}

// An Unflushed is bytes that are still on their way to a descriptor.
type Unflushed struct {
	Descriptor int
	Data       []byte
}

// Written returns copies of the files that the program has made or changed, in the
// order of their names, as they will be once some bytes have arrived.
func (d *Disk) Written(rest []Unflushed) []File {
	contents := map[*node][]byte{}
	for _, n := range d.nodes {
		if n.kind == regular && n.written {
			contents[n] = slices.Clone(n.data)
		}
	}
	for _, late := range rest {
		h := d.Handle(late.Descriptor)
		if h == nil || h.node.kind != regular || !h.Writes() {
			continue
		}
		content, isCopied := contents[h.node]
		if !isCopied {
			content = slices.Clone(h.node.data)
		}
		contents[h.node] = h.afterWriting(content, late.Data)
	}
	var files []File
	for _, name := range slices.Sorted(maps.Keys(d.nodes)) {
		if content, isWritten := contents[d.nodes[name]]; isWritten {
			files = append(files, File{Name: name, Content: content})
		}
	}
	return files
}

// afterWriting returns a copy of the file's content, which it may change, with some data written through h.
func (h *Handle) afterWriting(content, data []byte) []byte {
	at := min(h.position, int64(len(content)))
	if h.Flags&Append != 0 {
		at = int64(len(content))
	}
	overlap := copy(content[at:], data)
	return append(content, data[overlap:]...)
}

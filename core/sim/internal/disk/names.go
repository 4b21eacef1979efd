package disk

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// Stat describes what a name stands for.
func (d *Disk) Stat(name string) (Status, guest.Errno) {
	_, n, err := d.find(name)
	if err != 0 {
		return Status{}, err
	}
	return n.status()
}

// Access says whether a file exists, and may be read (4), written (2) and executed (1).
func (d *Disk) Access(name string, wanted uint32) guest.Errno {
	if wanted > 7 {
		return guest.EINVAL
	}
	_, n, err := d.find(name)
	if err == 0 && !n.permits(wanted) {
		return guest.EACCES
	}
	return err
}

// Chmod sets the permissions of a file.
func (d *Disk) Chmod(name string, permissions uint32) guest.Errno {
	_, n, err := d.find(name)
	if err == 0 {
		n.permissions = permissions & 0o7777
	}
	return err
}

// Umask sets the permissions that new files do not get, and returns the former ones.
func (d *Disk) Umask(mask uint32) (former uint32) {
	former = d.umask
	d.umask = mask & 0o777
	return former
}

// Mkdir makes a folder.
func (d *Disk) Mkdir(name string, permissions uint32) guest.Errno {
	resolved, n, err := d.locate(name)
	switch {
	case n != nil:
		return guest.EEXIST
	case err != 0:
		return err
	}
	_, err = d.create(resolved, folder, permissions)
	return err
}

// Chdir sets the folder that relative names start from.
func (d *Disk) Chdir(name string) guest.Errno {
	resolved, n, err := d.find(name)
	switch {
	case err != 0:
		return err
	case n.kind != folder:
		return guest.ENOTDIR
	}
	d.current = resolved
	return 0
}

// Absolute returns the absolute name of something that exists.
func (d *Disk) Absolute(name string) (string, guest.Errno) {
	resolved, _, err := d.find(name)
	if !path.IsAbs(resolved) {
		resolved = home + "/" + resolved
	}
	return strings.TrimSuffix(resolved, "/."), err
}

// Unlink removes the name of a file. Its descriptors stay usable.
func (d *Disk) Unlink(name string) guest.Errno {
	resolved, n, err := d.find(name)
	switch {
	case err != 0:
		return err
	case n.kind == folder:
		return guest.EISDIR
	}
	return d.remove(resolved)
}

// Rmdir removes an empty folder.
func (d *Disk) Rmdir(name string) guest.Errno {
	resolved, n, err := d.find(name)
	switch {
	case err != 0:
		return err
	case n.kind != folder:
		return guest.ENOTDIR
	}
	return d.remove(resolved)
}

func (d *Disk) remove(resolved string) guest.Errno {
	n := d.nodes[resolved]
	switch {
	case isBuiltIn(resolved):
		return guest.EACCES
	case n.kind == folder && len(d.below(resolved)) > 0:
		return guest.ENOTEMPTY
	}
	delete(d.nodes, resolved)
	n.unlinked = true
	d.collect(n)
	return 0
}

// below returns the resolved names of all that a folder holds, at any depth.
func (d *Disk) below(resolved string) []string {
	prefix := resolved + "/"
	isOutside := func(name string) bool { return !strings.HasPrefix(name, prefix) }
	return slices.DeleteFunc(slices.Collect(maps.Keys(d.nodes)), isOutside)
}

// Rename gives a file or a folder another name, in place of whatever had it.
func (d *Disk) Rename(from, to string) guest.Errno {
	source, moved, err := d.find(from)
	if err != 0 {
		return err
	}
	target, replaced, err := d.locate(to)
	switch {
	case err != 0 || source == target:
		return err
	case isBuiltIn(source) || !mayCreate(target):
		return guest.EACCES
	case strings.HasPrefix(target, source+"/"):
		return guest.EINVAL
	case replaced == nil:
	case replaced.kind == folder && moved.kind != folder:
		return guest.EISDIR
	case replaced.kind != folder && moved.kind == folder:
		return guest.ENOTDIR
	default:
		if err := d.remove(target); err != 0 {
			return err
		}
	}
	d.move(source, target)
	return 0
}

// move changes a resolved name, and those of all that is below it.
func (d *Disk) move(source, target string) {
	names := []string{source}
	if d.nodes[source].kind == folder {
		names = append(names, d.below(source)...)
	}
	for _, name := range names {
		n := d.nodes[name]
		n.written = true
		delete(d.nodes, name)
		d.nodes[target+name[len(source):]] = n
	}
}

// An Entry is one of the things in a folder.
type Entry struct {
	Name string
	Status
}

// List returns "." and "..", and then what a folder holds, in the order of the names.
func (d *Disk) List(name string) ([]Entry, guest.Errno) {
	resolved, n, err := d.find(name)
	switch {
	case err != 0:
		return nil, err
	case n.kind != folder:
		return nil, guest.ENOTDIR
	}
	own, _ := n.status()
	above, _ := d.Stat(name + "/..")
	entries := []Entry{{Name: ".", Status: own}, {Name: "..", Status: above}}
	for _, child := range slices.Sorted(maps.Keys(d.nodes)) {
		if parent(child) == resolved && !isBuiltIn(child) {
			status, _ := d.nodes[child].status()
			entries = append(entries, Entry{Name: path.Base(child), Status: status})
		}
	}
	return entries, 0
}

// Names returns how many names there are, which is what the work on a folder grows with.
func (d *Disk) Names() int { return len(d.nodes) }

package libc

import (
	"fmt"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/disk"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// paths has the functions of the names of files.
var paths = table{
	"stat": onDisk(stat), "lstat": onDisk(stat),
	"access": onDisk(func(d *disk.Disk, a guest.Args) guest.Errno { return d.Access(str(a, 0), uint32(a.Word(1))) }),
	"chmod":  onDisk(func(d *disk.Disk, a guest.Args) guest.Errno { return d.Chmod(str(a, 0), uint32(a.Word(1))) }),
	"mkdir":  onDisk(func(d *disk.Disk, a guest.Args) guest.Errno { return d.Mkdir(str(a, 0), uint32(a.Word(1))) }),
	"chdir":  onDisk(func(d *disk.Disk, a guest.Args) guest.Errno { return d.Chdir(str(a, 0)) }),
	"unlink": onDisk(func(d *disk.Disk, a guest.Args) guest.Errno { return d.Unlink(str(a, 0)) }),
	"rename": onDisk(func(d *disk.Disk, a guest.Args) guest.Errno {
		a.Thread.Charge(int64(d.Names()))
		return d.Rename(str(a, 0), str(a, 1))
	}),
	"rmdir": onDisk(rmdir),
	"remove": onDisk(func(d *disk.Disk, a guest.Args) guest.Errno {
		if err := d.Unlink(str(a, 0)); err != guest.EISDIR {
			return err
		}
		return rmdir(d, a)
	}),
	"truncate": onDisk(func(d *disk.Disk, a guest.Args) guest.Errno {
		number, err := d.Open(str(a, 0), disk.WriteOnly, 0)
		if err != 0 {
			return err
		}
		defer d.Close(number)
		return truncateTo(a.Thread, d.Handle(number), int64(a.Word(1)))
	}),
	"umask": systemCall(func(l *Library, _ guest.Thread, a guest.Args) (int64, guest.Errno) {
		return int64(l.disk.Umask(uint32(a.Word(0)))), 0
	}),
	"getcwd": claiming(guest.Files, func(l *Library, t guest.Thread, a guest.Args) {
		name, err := l.disk.Absolute(".")
		if a.Word(0) != 0 && a.Word(1) <= uint64(len(name)) {
			err = guest.ERANGE
		}
		l.giveName(t, a.Word(0), name, err)
	}),
	"realpath": claiming(guest.Files, func(l *Library, t guest.Thread, a guest.Args) {
		name, err := l.disk.Absolute(str(a, 0))
		l.giveName(t, a.Word(1), name, err)
	}),

	// libgen.h renames POSIX's basename. The plain one is GNU's, which changes nothing.
	"__xpg_basename": posixBasename, "dirname": dirname,
	"basename": func(_ *Library, t guest.Thread, a guest.Args) {
		t.Return(a.Word(0) + uint64(strings.LastIndexByte(str(a, 0), '/')+1))
	},
}

func rmdir(d *disk.Disk, a guest.Args) guest.Errno {
	a.Thread.Charge(int64(d.Names()))
	return d.Rmdir(str(a, 0))
}

func stat(d *disk.Disk, a guest.Args) guest.Errno {
	status, err := d.Stat(str(a, 0))
	if err == 0 {
		storeStatus(a.Thread, a.Word(1), status)
	}
	return err
}

// storeStatus fills in a struct stat. Every file belongs to one user, and is as old as the program.
func storeStatus(t guest.Thread, address uint64, status disk.Status) {
	const device, sector = 1, 512
	blocks := (status.Size + disk.BlockSize - 1) / disk.BlockSize
	start := uint64((t.Date() - t.Now()) / guest.Second)
	t.Write(address, littleEndian(
		device,                               // st_dev
		status.Inode,                         // st_ino
		uint64(status.Links),                 // st_nlink
		uint64(status.Mode)|userID<<32,       // st_mode and st_uid
		userID,                               // st_gid
		0,                                    // st_rdev
		uint64(status.Size),                  // st_size
		disk.BlockSize,                       // st_blksize
		uint64(blocks*disk.BlockSize/sector), // st_blocks
		start, 0, start, 0, start, 0,         // st_atim, st_mtim and st_ctim
		0, 0, 0, // reserved
	))
}

// giveName returns a name in the program's buffer, or else on the heap. After an error it returns null.
func (l *Library) giveName(t guest.Thread, buffer uint64, name string, err guest.Errno) {
	switch {
	case err != 0:
		l.fileError(t, err)
	case buffer == 0:
		t.Return(duplicate(t, name))
	default:
		writeString(t, buffer, name)
		t.Return(buffer)
	}
}

// optionalText returns an argument that is a string, or "" for a null pointer.
func optionalText(a guest.Args, i int) string {
	if a.Word(i) == 0 {
		return ""
	}
	return str(a, i)
}

// posixBasename returns the last part of a path, and cuts off the slashes after it: "/usr/lib/" gives "lib".
func posixBasename(l *Library, t guest.Thread, a guest.Args) {
	name := optionalText(a, 0)
	trimmed := strings.TrimRight(name, "/")
	switch {
	case name == "":
		t.Return(l.constant(t, "."))
	case trimmed == "":
		t.Return(a.Word(0) + uint64(len(name)-1))
	default:
		if trimmed != name {
			t.Store(a.Word(0)+uint64(len(trimmed)), 1, 0)
		}
		t.Return(a.Word(0) + uint64(strings.LastIndexByte(trimmed, '/')+1))
	}
}

// dirname cuts off the last part of a path, in place: "/usr/lib/" gives "/usr", and "lib" gives ".".
func dirname(l *Library, t guest.Thread, a guest.Args) {
	name := optionalText(a, 0)
	folder := name
	if trimmed := strings.TrimRight(name, "/"); trimmed != "" {
		folder = trimmed[:strings.LastIndexByte(trimmed, '/')+1]
	}
	end := len(strings.TrimRight(folder, "/"))
	switch {
	case folder == "":
		t.Return(l.constant(t, "."))
		return
	case folder == "//":
		// POSIX lets exactly two slashes mean something else than one.
		end = 2
	case end == 0:
		end = 1
	}
	t.Store(a.Word(0)+uint64(end), 1, 0)
	t.Return(a.Word(0))
}

// temporaries make files with names of their own. Those count up, so they are the same in every run.
var temporaries = table{
	"tmpfile": claiming(guest.Files, func(l *Library, t guest.Thread, _ guest.Args) {
		name := l.freshName("/tmp/tmpf")
		number, err := l.disk.Open(name, disk.ReadWrite|disk.Create, 0o600)
		if err != 0 {
			l.fileError(t, err)
			return
		}
		l.disk.Unlink(name)
		t.Return(l.openStream(t, l.descriptor(number), disk.ReadWrite))
	}),
	"tmpnam": claiming(guest.Files, func(l *Library, t guest.Thread, a guest.Args) {
		const longest = 20
		buffer := a.Word(0)
		if buffer == 0 {
			buffer = l.static(t, "tmpnam", longest, "")
		}
		l.giveName(t, buffer, l.freshName("/tmp/file"), 0)
	}),
	"mkstemp": systemCall(func(l *Library, t guest.Thread, a guest.Args) (int64, guest.Errno) {
		name, err := l.fillTemplate(t, a)
		if err != 0 {
			return 0, err
		}
		number, err := l.openPath(t, name, disk.ReadWrite|disk.Create, 0o600)
		return int64(number), err
	}),
	"mkdtemp": claiming(guest.Files, func(l *Library, t guest.Thread, a guest.Args) {
		name, err := l.fillTemplate(t, a)
		if err == 0 {
			err = l.disk.Mkdir(name, 0o700)
		}
		l.giveName(t, a.Word(0), name, err)
	}),
}

// freshName adds six characters to a prefix, to make a name that nothing has.
func (l *Library) freshName(prefix string) string {
	for {
		l.temporaries++
		name := fmt.Sprintf("%s%06x", prefix, l.temporaries%(1<<24))
		if l.disk.Access(name, 0) != 0 {
			return name
		}
	}
}

// fillTemplate makes a fresh name of a first argument that ends in XXXXXX.
func (l *Library) fillTemplate(t guest.Thread, a guest.Args) (string, guest.Errno) {
	prefix, isTemplate := strings.CutSuffix(str(a, 0), "XXXXXX")
	if !isTemplate {
		return "", guest.EINVAL
	}
	name := l.freshName(prefix)
	writeString(t, a.Word(0), name)
	return name, 0
}

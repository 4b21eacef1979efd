package libc

import (
	"github.com/heddle-ir/heddle/core/sim/internal/disk"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A listing is the state behind a DIR, whose memory has a struct dirent for each entry.
type listing struct {
	entries []disk.Entry
	next    int
}

const sizeOfDirent = 280

// folders has dirent.h. A DIR lists what its folder held when it was opened.
var folders = allClaiming(guest.Files, table{
	"opendir": func(l *Library, t guest.Thread, a guest.Args) {
		t.Charge(int64(l.disk.Names()))
		entries, err := l.disk.List(str(a, 0))
		if err != 0 {
			l.fileError(t, err)
			return
		}
		if len(entries) == len([]string{".", ".."}) {
			t.Note("the program sees in a folder only the files that it was given; --file gives it a whole folder")
		}
		// The object is as large as the listing, so that the limit on memory bounds both.
		address := t.Allocate(memory.Runtime, sizeOfDirent*uint64(len(entries)), true)
		l.folders[address] = &listing{entries: entries}
		t.Return(address)
	},
	"readdir": func(l *Library, t guest.Thread, a guest.Args) {
		folder := l.listing(a)
		if folder.next == len(folder.entries) {
			return
		}
		entry := folder.entries[folder.next]
		address := a.Word(0) + sizeOfDirent*uint64(folder.next)
		folder.next++
		// The fields are d_ino, d_off, d_reclen, d_type and d_name.
		const typeShift, nameOffset = 12, 19
		fields := littleEndian(entry.Inode, uint64(folder.next), sizeOfDirent|uint64(entry.Mode>>typeShift)<<16)
		copy(t.Raw(address, sizeOfDirent), append(fields[:nameOffset], entry.Name...))
		t.Return(address)
	},
	"rewinddir": func(l *Library, _ guest.Thread, a guest.Args) { l.listing(a).next = 0 },
	"closedir": func(l *Library, t guest.Thread, a guest.Args) {
		l.listing(a)
		delete(l.folders, a.Word(0))
		t.Free(memory.Runtime, a.Word(0))
	},
})

// listing returns the state of a first argument that is a DIR.
func (l *Library) listing(a guest.Args) *listing {
	folder := l.folders[a.Word(0)]
	if folder == nil {
		a.Thread.Fail(finding.APIMisuse, "the pointer is not an open DIR")
	}
	return folder
}

package libc

import (
	"bytes"
	"io"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/disk"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A medium is what a stream reads and writes: a descriptor, or memory.
type medium interface {
	// read returns a view of up to count bytes, and none at the end.
	read(t guest.Thread, count int64) ([]byte, guest.Errno)
	write(t guest.Thread, data []byte) (written int, err guest.Errno)
	seek(t guest.Thread, offset int64, whence int) (position int64, err guest.Errno)
	// mayBuffer reports whether what is written may be held back for a while.
	mayBuffer() bool
	// flushed follows each fflush.
	flushed(t guest.Thread)
	close(t guest.Thread) guest.Errno
}

// A stream is the state behind a FILE. What is written to a file waits in a buffer, as with glibc, so
// that a missing fflush shows. The two outputs are never buffered, so that all that is printed has its thread.
type stream struct {
	library *Library
	medium  medium
	// address is that of the FILE, or 0 if the program has none.
	address uint64
	// flags are those of open.
	flags int
	lock  streamLock

	// pushed has the bytes that were given back, with the next to be read at its end.
	pushed []byte
	// unwritten is the buffer, which holds up to capacity bytes.
	unwritten []byte
	capacity  int
	// byLine says that each newline flushes it.
	byLine bool

	// atEnd and failed are what feof and ferror return.
	atEnd, failed, closed bool
	// shownFlags is the first word of the FILE.
	shownFlags uint32
}

// endOfFile is C's EOF.
const endOfFile = -1

func (s *stream) reads() bool  { return s.flags&disk.WriteOnly == 0 }
func (s *stream) writes() bool { return s.flags&disk.AccessMode != disk.ReadOnly }

// fail sets the stream's error flag, and errno.
func (s *stream) fail(t guest.Thread, err guest.Errno) {
	s.failed = true
	s.library.fileError(t, err)
}

// fetch reads from the medium. As in C, the end of the file lasts until its flag is cleared.
func (s *stream) fetch(t guest.Thread, count int64) []byte {
	if !s.reads() {
		s.fail(t, guest.EBADF)
		return nil
	}
	if s.atEnd || !s.drain(t) {
		return nil
	}
	data, err := s.medium.read(t, count)
	if err != 0 {
		s.fail(t, err)
		return nil
	}
	s.atEnd = len(data) == 0
	return data
}

// get returns the next byte, or endOfFile.
func (s *stream) get(t guest.Thread) int {
	t.Charge(1)
	if last := len(s.pushed) - 1; last >= 0 {
		c := s.pushed[last]
		s.pushed = s.pushed[:last]
		return int(c)
	}
	if data := s.fetch(t, 1); len(data) == 1 {
		return int(data[0])
	}
	return endOfFile
}

// unget gives back what get returned.
func (s *stream) unget(c int) {
	if c != endOfFile {
		s.pushed = append(s.pushed, byte(c))
		s.atEnd = false
	}
}

// readInto stores up to size bytes in the program's memory, and returns how many.
func (s *stream) readInto(t guest.Thread, buffer, size uint64) (done uint64) {
	for ; done < size && len(s.pushed) > 0; done++ {
		t.Store(buffer+done, 1, uint64(s.get(t)))
	}
	for done < size {
		data := s.fetch(t, int64(min(size-done, disk.Capacity)))
		if len(data) == 0 {
			break
		}
		t.Write(buffer+done, data)
		done += uint64(len(data))
	}
	return done
}

// readLine reads through a delimiter, or at most limit bytes.
func (s *stream) readLine(t guest.Thread, delimiter byte, limit int) (line []byte) {
	for len(line) < limit {
		c := s.get(t)
		if c == endOfFile {
			break
		}
		line = append(line, byte(c))
		if byte(c) == delimiter {
			break
		}
		checkFieldLength(t, line)
	}
	return line
}

// checkFieldLength ends the execution at a line or a word that has no end, as on /dev/zero.
func checkFieldLength(t guest.Thread, field []byte) {
	if len(field) > disk.Capacity {
		t.Unsupported("a line or a word of input that is longer than 64 MiB")
	}
}

// write returns how many bytes the stream has taken, which is all of them unless it fails.
func (s *stream) write(t guest.Thread, data []byte) int {
	if !s.writes() {
		s.fail(t, guest.EBADF)
		return 0
	}
	s.dropPushed(t)
	earlier := len(s.unwritten)
	if earlier == 0 && s.capacity == 0 {
		return s.deliver(t, data)
	}
	s.unwritten = append(s.unwritten, data...)
	due := s.due(earlier)
	sent := s.send(t, due)
	if sent < due {
		return max(sent-earlier, 0)
	}
	return len(data)
}

// due returns how much of the buffer must be written now. Some of it was there before the present call.
func (s *stream) due(earlier int) int {
	size := len(s.unwritten)
	if s.capacity == 0 || !s.medium.mayBuffer() {
		return size
	}
	// As in glibc, whole buffers go out, but one that has just been filled up waits for the next write.
	due := 0
	if size > s.capacity || size == s.capacity && earlier == 0 {
		due = size - size%s.capacity
	}
	if s.byLine {
		if end := bytes.LastIndexByte(s.unwritten[earlier:], '\n'); end >= 0 {
			due = max(due, earlier+end+1)
		}
	}
	return due
}

// deliver writes to the medium, and returns how many bytes arrived.
func (s *stream) deliver(t guest.Thread, data []byte) int {
	if len(data) == 0 {
		return 0
	}
	sent, err := s.medium.write(t, data)
	if err != 0 {
		s.fail(t, err)
	}
	return sent
}

// send delivers the first bytes of the buffer. A failure empties the buffer.
func (s *stream) send(t guest.Thread, count int) int {
	sent := s.deliver(t, s.unwritten[:count])
	switch {
	case sent < count:
		s.unwritten = nil
	case count > 0:
		// A copy lets go of the room that a long write has taken.
		s.unwritten = slices.Clone(s.unwritten[count:])
	}
	return sent
}

// drain writes all of the buffer, and reports whether that worked.
func (s *stream) drain(t guest.Thread) bool {
	count := len(s.unwritten)
	return count == 0 || s.send(t, count) == count
}

// dropPushed forgets the bytes that were given back, and moves the medium to where the program has come.
func (s *stream) dropPushed(t guest.Thread) {
	if len(s.pushed) > 0 {
		s.medium.seek(t, -int64(len(s.pushed)), io.SeekCurrent)
		s.pushed = nil
	}
}

// flush is fflush.
func (s *stream) flush(t guest.Thread) (ok bool) {
	s.dropPushed(t)
	ok = s.drain(t)
	s.medium.flushed(t)
	return ok
}

// tell returns the position as the program sees it: past what is still unwritten, and before what was given back.
func (s *stream) tell(t guest.Thread) (int64, guest.Errno) {
	whence := io.SeekCurrent
	if s.flags&disk.Append != 0 && len(s.unwritten) > 0 {
		whence = io.SeekEnd
	}
	position, err := s.medium.seek(t, 0, whence)
	return position + int64(len(s.unwritten)-len(s.pushed)), err
}

// seek follows the C standard: it flushes, forgets what was given back, and clears the flag for the end.
func (s *stream) seek(t guest.Thread, offset int64, whence int) guest.Errno {
	if !s.drain(t) {
		return guest.ENOSPC
	}
	if whence == io.SeekCurrent {
		offset -= int64(len(s.pushed))
	}
	_, err := s.medium.seek(t, offset, whence)
	if err == 0 {
		s.pushed = nil
		s.atEnd = false
	}
	return err
}

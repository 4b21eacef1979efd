package sim

import (
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/disk"
	"github.com/heddle-ir/heddle/core/sim/internal/libc"
)

// A File is one that a program reads or has written. A name that ends in a slash is that of a folder.
type File = disk.File

// world returns the surroundings of the execution that a token describes.
func (s *setup) world(token choice.Token, cores int) libc.World {
	world := libc.World{Input: s.input, Env: token.Env, Cores: cores}
	world.Input.Seed = token.Seed
	world.LocksStreams = s.declares("flockfile", "ftrylockfile")
	return world
}

// addFiles adds to a result what the execution has done with its files.
func (e *execution) addFiles(result *Result) {
	for _, library := range e.machine.Libraries() {
		if c, isC := library.(*libc.Library); isC {
			result.Written = c.Written()
			result.NeedsStdin = c.NeedsStdin
		}
	}
}

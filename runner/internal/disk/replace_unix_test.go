//go:build unix

package disk

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/heddle-ir/heddle/core/coretest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func modeOf(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Lstat(path)
	must(t, err)
	return info.Mode()
}

func TestReplaceKeepsModeAndLinks(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("real/deep", 0o755))
	must(t, os.WriteFile("real/file", []byte("an older and longer text"), 0o600))
	must(t, os.Chmod("real/file", 0o751))
	must(t, os.Symlink("real/deep", "folder"))
	must(t, os.Symlink("../file", "real/deep/link"))
	must(t, os.Symlink("folder/link", "chain"))
	must(t, os.Symlink("real/unborn", "dangling"))

	for link, file := range map[string]string{"chain": "real/file", "dangling": "real/unborn"} {
		must(t, Replace(link, []byte("new")))
		coretest.Equal(t, file, coretest.Read(t, file), "new")
		if modeOf(t, link)&fs.ModeSymlink == 0 {
			t.Errorf("%s is no longer a link", link)
		}
	}
	if mode := modeOf(t, "real/file"); mode != 0o751 {
		t.Errorf("the mode became %v", mode)
	}
}

func TestReplaceWritesToStreams(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, Replace(os.DevNull, []byte("nothing")))

	must(t, syscall.Mkfifo("fifo", 0o600))
	written := make(chan error)
	go func() { written <- Replace("fifo", []byte("piped")) }()
	coretest.Equal(t, "the FIFO", coretest.Read(t, "fifo"), "piped")
	must(t, <-written)

	log, err := os.Create("log")
	must(t, err)
	_, err = log.WriteString("first ")
	must(t, err)
	must(t, Replace(fmt.Sprintf("/dev/fd/%d", log.Fd()), []byte("second")))
	must(t, log.Close())
	coretest.Equal(t, "the log", coretest.Read(t, "log"), "first second")
}

func TestReplaceNamesThePathThatItWasGiven(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("loop", "loop"))
	for path, want := range map[string]string{
		"nowhere/a": "cannot write nowhere/a: no such file or directory",
		".":         "cannot write .: is a directory",
		"loop":      "cannot write loop: too many levels",
	} {
		if err := Replace(path, nil); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

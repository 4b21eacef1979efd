// Package headers holds the system headers. They declare what glibc does, with
// its sizes and constants, so that the IR links against it; but they are
// plain and short, since each is read again at every keystroke. A prototype has a line to itself and is not indented,
// so that the preprocessor can pass over it.
//
// headers.go opens them, and declaring.go finds the one that declares a name.
package headers

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/edition"
)

// Dir starts the name of each of our headers in a diagnostic.
const Dir = "<heddle>/"

//go:embed include
var files embed.FS

//go:embed predefined.h
var predefined string

// Predefined returns the text that comes before every unit.
func Predefined() *diag.File { return &diag.File{Name: Dir + "predefined.h", Text: predefined} }

// aliases has other names under which programs ask for our headers: old ones, and the inner ones of glibc and Linux
// that editors add by themselves.
var aliases = map[string]string{
	"sys/errno.h": "errno.h", "asm-generic/errno.h": "errno.h", "asm-generic/errno-base.h": "errno.h",
	"sys/fcntl.h": "fcntl.h", "sys/signal.h": "signal.h", "sys/unistd.h": "unistd.h", "linux/limits.h": "limits.h",
	"syscall.h": "sys/syscall.h", "linux/unistd.h": "sys/syscall.h", "wait.h": "sys/wait.h",
	"bits/time.h": "time.h", "bits/types.h": "sys/types.h", "bits/pthreadtypes.h": "pthread.h",
	"bits/getopt_core.h": "getopt.h", "sys/cdefs.h": "features.h",
	"CL/opencl.h": "CL/cl.h", "CL/cl_platform.h": "CL/cl.h", "CL/cl_ext.h": "CL/cl.h",
	"OpenCL/opencl.h": "CL/cl.h", "OpenCL/cl.h": "CL/cl.h",
}

//go:embed intrinsics.h
var intrinsics string

// intrinsicHeaders are the names under which programs ask for x86's intrinsics. Each gives them all.
const intrinsicHeaders = " immintrin.h x86intrin.h xmmintrin.h emmintrin.h pmmintrin.h tmmintrin.h smmintrin.h " +
	"nmmintrin.h mmintrin.h popcntintrin.h mm_malloc.h "

// Open returns one of our headers, or nil.
func Open(name string) *diag.File {
	if strings.Contains(intrinsicHeaders, " "+name+" ") {
		if edition.Starter {
			panic(edition.Lack())
		}
		return &diag.File{Name: Dir + name, Text: intrinsics}
	}
	if original, isAlias := aliases[name]; isAlias {
		return &diag.File{Name: Dir + name, Text: "#include <" + original + ">\n"}
	}
	text, err := files.ReadFile("include/" + name)
	if err != nil {
		return nil
	}
	return &diag.File{Name: Dir + name, Text: string(text)}
}

// Holds reports whether a place is in one of our headers.
func Holds(at diag.Range) bool { return at.IsValid() && strings.HasPrefix(at.File.Name, Dir) }

// Names returns the headers that a program may include. Those in bits/ are their shared parts.
func Names() []string {
	names, _ := fs.Glob(files, "include/*.h")
	system, _ := fs.Glob(files, "include/sys/*.h")
	names = append(names, system...)
	for i := range names {
		names[i] = strings.TrimPrefix(names[i], "include/")
	}
	return names
}

// WhyMissing returns the message for a header that cannot be found.
func WhyMissing(name string) string {
	base := path.Base(name)
	switch {
	case strings.HasSuffix(base, "intrin.h") || base == "cpuid.h":
		return fmt.Sprintf("'%s' is not supported; 'immintrin.h' has SSE to SSE4.2, AVX, AVX2 and FMA", name)
	case name == "sys/socket.h" || name == "netdb.h" || path.Dir(name) == "netinet" || path.Dir(name) == "arpa":
		return fmt.Sprintf("networks ('%s') are not supported; a program has no access to the host", name)
	case base == "windows.h" || base == "conio.h":
		return fmt.Sprintf("Windows ('%s') is not supported; programs are for Linux, with OpenMP or pthreads", name)
	case base == "mpi.h":
		return "MPI ('mpi.h') is not supported; programs are one process, with OpenMP or pthreads"
	}
	return fmt.Sprintf("'%s' file not found%s", name, diag.DidYouMean(name, slices.Values(Names())))
}

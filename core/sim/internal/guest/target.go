package guest

import (
	"regexp"
	"strings"
	"sync"
)

// RunTarget names the library function through which a target region is called. Its arguments are the region's
// address, and then the region's own. Without a device, compilers call the region directly and tell libomp nothing.
const RunTarget = "omp target"

// OffloadPrefix starts the name of a target region, and of all that clang outlines from one.
const OffloadPrefix = "__omp_offloading_"

// targetSuffix matches clang's "_l12" and our ".omp_target.12", each with the count that makes a name unique.
var targetSuffix = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(_l\d+(_\d+)?|\.omp_target)(\.\d+)*$`)
})

// IsTargetRegion reports whether a function of some name is the body of a target construct.
func IsTargetRegion(name string) bool {
	return strings.HasPrefix(name, OffloadPrefix) && targetSuffix().MatchString(name)
}

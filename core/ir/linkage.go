package ir

// A Linkage says how a global joins others of its name.
type Linkage uint8

// The linkages.
const (
	External            Linkage = iota // the default: any module may use it, and one defines it
	AvailableExternally                // a copy, for inlining, of what another module defines
	LinkOnce                           // merged with others of its name, and dropped if unused
	LinkOnceODR                        // likewise, and all of them mean the same, as inline functions of C++ do
	WeakAny                            // like LinkOnce, but kept if unused
	WeakODR                            // like LinkOnceODR, but kept if unused
	Appending                          // an array that is joined to the others of its name
	Internal                           // local to the module, like C's static
	Private                            // like Internal, and absent from the object's symbol table
	ExternWeak                         // a declaration whose address is null if nothing defines it
	Common                             // a zeroed variable that is merged, like C's tentative definitions
)

var linkageNames = [...]string{
	"external", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr",
	"appending", "internal", "private", "extern_weak", "common",
}

// String returns the linkage's keyword.
func (l Linkage) String() string { return keyword(linkageNames[:], l) }

// IsLocal reports whether other modules cannot see the global.
func (l Linkage) IsLocal() bool { return l == Internal || l == Private }

// IsInterposable reports whether the linker may choose another definition that
// behaves differently.
func (l Linkage) IsInterposable() bool {
	return l == LinkOnce || l == WeakAny || l == ExternWeak || l == Common
}

// A Visibility says whether other shared objects can see a global.
type Visibility uint8

// The visibilities.
const (
	DefaultVisibility Visibility = iota
	Hidden
	Protected
)

// String returns the visibility's keyword.
func (v Visibility) String() string { return keyword([]string{"default", "hidden", "protected"}, v) }

// A DLLStorage says whether a global crosses the boundary of a Windows library.
type DLLStorage uint8

// The storage classes.
const (
	NoDLLStorage DLLStorage = iota
	DLLImport
	DLLExport
)

// String returns the storage class's keyword, if it has one.
func (d DLLStorage) String() string { return keyword([]string{"", "dllimport", "dllexport"}, d) }

// A TLSModel says whether a global is thread-local, and how it is reached.
type TLSModel uint8

// The models. GeneralDynamic is a plain thread_local.
const (
	NotThreadLocal TLSModel = iota
	GeneralDynamic
	LocalDynamic
	InitialExec
	LocalExec
)

// String returns the word in the parentheses of thread_local, if there is one.
func (m TLSModel) String() string {
	return keyword([]string{"", "", "localdynamic", "initialexec", "localexec"}, m)
}

// An UnnamedAddr says where only the content of a global matters, not its address.
type UnnamedAddr uint8

// From the weakest promise to the strongest.
const (
	NamedAddr UnnamedAddr = iota
	LocalUnnamedAddr
	GlobalUnnamedAddr
)

// String returns the keyword, if there is one.
func (u UnnamedAddr) String() string {
	return keyword([]string{"", "local_unnamed_addr", "unnamed_addr"}, u)
}

// A ComdatKind says how the linker chooses between comdats of one name.
type ComdatKind uint8

// The selection kinds.
const (
	ComdatAny ComdatKind = iota
	ComdatExactMatch
	ComdatLargest
	ComdatNoDeduplicate
	ComdatSameSize
)

// String returns the kind's keyword.
func (k ComdatKind) String() string {
	return keyword([]string{"any", "exactmatch", "largest", "nodeduplicate", "samesize"}, k)
}

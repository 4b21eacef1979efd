package runner

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/experimental"
)

// cachedBuilds is how many builds keep their machine code, of about 100 MB each.
const cachedBuilds = 8

// compile loads the module's machine code from the cache, or makes it.
func (h *wazeroHost) compile(ctx context.Context, options WazeroOptions) error {
	folder := cacheFolder(options)
	if folder != "" && hasCode(folder) {
		if err := h.compileIn(ctx, folder, options.Module); err == nil {
			now := time.Now()
			_ = os.Chtimes(folder, now, now) // This only guides eviction.
			return nil
		}
		_ = os.RemoveAll(folder) // The entry is damaged.
	}
	if options.OnCompile != nil {
		options.OnCompile()
	}
	if folder != "" {
		if err := h.compileIn(ctx, folder, options.Module); err == nil {
			evictOldBuilds(filepath.Dir(folder))
			return nil
		}
	}
	return h.compileWith(ctx, wazero.NewCompilationCache(), options.Module) // The cache cannot be written.
}

// hasCode says whether wazero has finished writing a module's code, which it names by a hash, below a folder.
func hasCode(folder string) bool {
	code, _ := filepath.Glob(filepath.Join(folder, "*", "*[0-9a-f]"))
	return len(code) > 0
}

// compileIn compiles a module with a cache in a folder.
func (h *wazeroHost) compileIn(ctx context.Context, folder string, module []byte) error {
	cache, err := wazero.NewCompilationCacheWithDir(folder)
	if err != nil {
		return err
	}
	return h.compileWith(ctx, cache, module)
}

// compileWith does not ask for WithCloseOnContextDone, which slows execution
// about ten times: jobs return to the host between their slices instead.
func (h *wazeroHost) compileWith(ctx context.Context, cache wazero.CompilationCache, module []byte) (err error) {
	h.cache = cache
	h.runtime = wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithCompilationCache(cache))
	ctx = experimental.WithCompilationWorkers(ctx, runtime.GOMAXPROCS(0))
	h.module, err = h.runtime.CompileModule(ctx, module)
	if err != nil {
		return errors.Join(err, h.close())
	}
	return nil
}

// cacheFolder returns the folder of this module's code, or "" if the user has
// no cache. The checksum only tells builds apart; wazero keys the code itself.
func cacheFolder(options WazeroOptions) string {
	root := options.CacheDir
	if root == "" {
		userCache, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		root = filepath.Join(userCache, "heddle")
	}
	return filepath.Join(root, fmt.Sprintf("module-%08x", crc32.ChecksumIEEE(options.Module)))
}

// evictOldBuilds removes all but the folders that were used last, as far as it can.
func evictOldBuilds(root string) {
	var folders []os.FileInfo
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		ours, _ := filepath.Match("module-????????", entry.Name())
		if info, err := entry.Info(); ours && err == nil {
			folders = append(folders, info)
		}
	}
	slices.SortFunc(folders, func(a, b os.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, folder := range folders[min(cachedBuilds, len(folders)):] {
		_ = os.RemoveAll(filepath.Join(root, folder.Name()))
	}
}

// Package site serves the built playground, or writes it to a folder.
package site

import (
	"bytes"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// encodings are the compressed copies that the build puts beside each file, best first.
var encodings = []struct{ name, suffix string }{{"br", ".br"}, {"gzip", ".gz"}}

// Handler serves a site, compressed for the clients that accept it.
func Handler(files fs.FS) http.Handler {
	hashedName := regexp.MustCompile(`-[0-9a-f]{16}\.\w+$`)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.TrimPrefix(r.URL.Path, "/")
		if name == "" {
			name = "index.html"
		}
		if !isFile(files, name) {
			http.NotFound(w, r)
			return
		}
		header := w.Header()
		header.Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Access-Control-Allow-Origin", "*") // Other sites embed snippets from here.
		header.Set("Vary", "Accept-Encoding")
		header.Set("Cache-Control", "no-cache")
		if hashedName.MatchString(name) {
			header.Set("Cache-Control", "public, max-age=31536000, immutable")
		}
		for _, encoding := range encodings {
			if accepts(r, encoding.name) && isFile(files, name+encoding.suffix) {
				header.Set("Content-Encoding", encoding.name)
				name += encoding.suffix
				break
			}
		}
		data, _ := fs.ReadFile(files, name)
		header.Set("Content-Length", strconv.Itoa(len(data)))
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	})
}

func isFile(files fs.FS, name string) bool {
	info, err := fs.Stat(files, name)
	return err == nil && !info.IsDir()
}

func accepts(r *http.Request, encoding string) bool {
	offers := strings.Split(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ",")
	return slices.ContainsFunc(offers, func(offer string) bool {
		name, weight, weighted := strings.Cut(offer, ";q=")
		return name == encoding && (!weighted || strings.Trim(weight, "0.") != "")
	})
}

// Write copies a site into a folder, over the files of an earlier one. The
// compressed copies stay behind, since static hosts compress by themselves.
func Write(files fs.FS, folder string) error {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, entry := range entries {
		if slices.Contains([]string{".br", ".gz", ".keep"}, path.Ext(entry.Name())) {
			continue
		}
		data, err := fs.ReadFile(files, entry.Name())
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(folder, entry.Name()), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

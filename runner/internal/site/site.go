// Package site serves the built playground, or writes it to a folder.
package site

import (
	"bytes"
	"cmp"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// encodings are the compressed copies that the build puts beside each file, best first.
var encodings = []struct{ name, suffix string }{{"br", ".br"}, {"gzip", ".gz"}}

// hashedName matches the name of a file that has the hash of its content in it, and the names of its copies.
var hashedName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`-[0-9a-f]{16}\.\w+(\.br|\.gz)?$`)
})

// Handler serves a site, compressed for the clients that accept it.
func Handler(files fs.FS) http.Handler {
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
		header.Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(name)), "application/octet-stream"))
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Access-Control-Allow-Origin", "*")                  // Other sites embed snippets from here.
		header.Set("Access-Control-Expose-Headers", "Content-Encoding") // Their worker looks for brotli.
		header.Set("Vary", "Accept-Encoding")
		header.Set("Cache-Control", "no-cache")
		if hashedName().MatchString(name) {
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

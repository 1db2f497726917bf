package load

import (
	"cmp"
	"crypto/sha256"
	"os"
	"sync"

	"github.com/pgxlint/pgxlint/internal/project"
)

// A File is the content of a file that may change.
type File struct {
	Content []byte
	Sum     [sha256.Size]byte
}

// Files reads each file once, so that a run analyses the very bytes that it hashed.
type Files struct {
	overlay project.Overlay   // the query's
	backing map[string]string // the overlay in GOFLAGS, which lies under the query's
	read    sync.Map          // path → func() (File, error)
}

// Read returns the file at an absolute path.
func (f *Files) Read(path string) (File, error) {
	read, _ := f.read.LoadOrStore(path, sync.OnceValues(func() (file File, err error) {
		if _, replaced := f.overlay[path]; replaced {
			file.Content, err = f.overlay.ReadFile(path)
		} else {
			file.Content, err = os.ReadFile(cmp.Or(f.backing[path], path))
		}
		file.Sum = sha256.Sum256(file.Content)
		return file, err
	}))
	return read.(func() (File, error))()
}

// IsReplaced reports whether the go command reads another file in place of the one at path.
func (f *Files) IsReplaced(path string) bool { return f.backing[path] != "" }

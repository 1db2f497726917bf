// Package atomicfile replaces the user's files so that no reader, crash or
// interrupt ever meets half of one.
package atomicfile

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/natefinch/atomic"
)

var writing sync.Mutex

// Write replaces or creates a file. It keeps the file's mode, and writes through a symbolic link.
func Write(path string, content []byte) error {
	writing.Lock()
	defer writing.Unlock()

	// A new file gets its mode from the umask here; the temporary one is private.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o666)
	isNew := err == nil
	if isNew {
		_ = file.Close() // nothing was written
	}
	target, err := filepath.EvalSymlinks(path)
	if err == nil {
		err = atomic.WriteFile(target, bytes.NewReader(content))
	}
	if err != nil {
		if isNew {
			_ = os.Remove(path) // empty, it would pass for what was meant
		}
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// Stop waits for a write in progress and blocks all later ones, so that the process can exit and leave no temporary file.
func Stop() { writing.Lock() }

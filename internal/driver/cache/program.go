package cache

import (
	"crypto/sha256"
	"io"
	"os"
	"regexp"
	"sync"
)

// buildID matches the one that the go command puts near the start of a program. It covers all that went into the build.
var buildID = regexp.MustCompile(`(?:Go\x00\x00|Go build ID: ")(?:[\w-]{20}/){3}[\w-]{20}`)

const headSize = 32 << 10

var programKey = sync.OnceValues(func() (Key, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	return identify(file)
})

// identify reads all of a program only if it was linked without a build ID, as that takes a quarter of a short run.
func identify(program io.Reader) (Key, error) {
	head, err := io.ReadAll(io.LimitReader(program, headSize))
	hash := sha256.New()
	if hash.Write(head); err == nil && !buildID.Match(head) {
		_, err = io.Copy(hash, program)
	}
	return string(hash.Sum(nil)), err
}

// Package cache keeps results between runs, one file for each key.
//
// An entry is encrypted with its own key, which only those who hold the inputs
// can compute. So the cache shows nothing of the user's code, and a torn or
// foreign entry fails authentication and is a miss: no write needs a lock.
// Every failure to read or write is a miss too.
package cache

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"os"
	"path/filepath"
	"time"
)

// A Key is a digest of everything that a value depends on.
type Key = string

// Hash returns the key of a sequence of parts.
func Hash(parts ...string) Key {
	text := make([]byte, 0, 2048) // on the stack, and enough for most
	for _, part := range parts {
		text = append(binary.AppendUvarint(text, uint64(len(part))), part...)
	}
	sum := sha256.Sum256(text)
	return string(sum[:])
}

// A Cache is a directory of entries. The zero Cache is off: it keeps nothing.
type Cache struct {
	dir     string
	program Key // no build reads another's entries
}

// Open returns the user's cache.
func Open() Cache {
	dir := directory()
	if dir == "" {
		return Cache{}
	}
	program, err := programKey()
	if err != nil || os.MkdirAll(dir, 0o750) != nil {
		return Cache{}
	}
	return Cache{dir, program}
}

// File returns the path for a plain file of the caller's, which is trimmed and cleaned as entries are; "" if the cache is off.
func File(name string) string {
	dir := directory()
	if dir == "" || os.MkdirAll(dir, 0o750) != nil {
		return ""
	}
	return Cache{dir: dir}.path(name)
}

// directory returns where the cache lives, or "" if nowhere.
func directory() string {
	switch dir := os.Getenv("PGXLINT_CACHE"); dir {
	case "off":
		return ""
	case "":
		base, err := os.UserCacheDir()
		if err != nil {
			return ""
		}
		return filepath.Join(base, "pgxlint")
	default:
		return dir
	}
}

// On reports whether the cache keeps anything.
func (c Cache) On() bool { return c.dir != "" }

// Get returns the bytes stored under key, or nil.
func (c Cache) Get(key Key) []byte {
	if !c.On() {
		return nil
	}
	path := c.path(key)
	sealed, err := os.ReadFile(path)
	if err != nil {
		return nil
	}
	if idle(path, useResolution) {
		_ = os.Chtimes(path, time.Time{}, time.Now())
	}
	data, _ := c.cipher(key).Open(sealed[:0], nil, sealed, nil)
	return data
}

// Put stores data under key.
func (c Cache) Put(key Key, data []byte) {
	if c.On() {
		_ = os.WriteFile(c.path(key), c.cipher(key).Seal(nil, nil, data, nil), 0o600)
	}
}

// Load returns the value stored under key, or nil.
func Load[T any](c Cache, key Key) *T {
	value, _ := LoadWith[T](c, key)
	return value
}

// LoadWith also returns the value's attachment.
func LoadWith[T any](c Cache, key Key) (_ *T, attachment []byte) { return decode[T](c.Get(key)) }

// Store keeps a value under key.
func Store[T any](c Cache, key Key, value *T) { StoreWith(c, key, value, nil) }

// StoreWith attaches bytes to it. Loading them copies nothing, where gob would copy them twice.
func StoreWith[T any](c Cache, key Key, value *T, attachment []byte) {
	if !c.On() {
		return
	}
	if data, err := encode(value); err == nil {
		c.Put(key, append(data, attachment...))
	}
}

func (c Cache) path(key Key) string {
	return filepath.Join(c.dir, hex.EncodeToString([]byte(Hash("name", c.program, key)))+entrySuffix)
}

// cipher cannot fail: a Key has the length of an AES key.
func (c Cache) cipher(key Key) cipher.AEAD {
	block, _ := aes.NewCipher([]byte(Hash("secret", c.program, key)))
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return aead
}

// Package config reads pgxlint's settings from YAML.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"go.yaml.in/yaml/v3"

	"github.com/pgxlint/pgxlint/analyzers"
	"github.com/pgxlint/pgxlint/internal/project"
)

// FileNames are the names that a settings file may have.
var FileNames = []string{".pgxlint.yml", ".pgxlint.yaml"}

// Find reads the settings file in dir or the nearest directory above it.
// Without one it returns the defaults.
func Find(dir string) (analyzers.Settings, error) {
	var found []string
	for _, name := range FileNames {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
			found = append(found, path)
		}
	}
	switch parent := filepath.Dir(dir); {
	case len(found) > 1:
		return analyzers.Settings{}, fmt.Errorf("both %s and %s exist; keep one", found[0], found[1])
	case len(found) == 1:
		return Load(found[0])
	case parent != dir:
		return Find(parent)
	}
	return analyzers.Settings{}, nil
}

// Load reads a settings file.
func Load(path string) (analyzers.Settings, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return analyzers.Settings{}, fmt.Errorf("reading the settings: %w", err)
	}
	var document yaml.Node
	stream := yaml.NewDecoder(bytes.NewReader(text))
	for {
		var next yaml.Node
		if err := stream.Decode(&next); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return analyzers.Settings{}, fmt.Errorf("%s: %w", path, err)
		}
		if root := next.Content[0]; !isEmpty(root) {
			if !document.IsZero() {
				return analyzers.Settings{}, decoder{path}.at(root, errors.New("a second YAML document; remove the --- above it"))
			}
			document = *root
		}
	}
	settings, err := decoder{path}.settings(&document)
	if err != nil {
		return analyzers.Settings{}, err
	}
	dir, err := filepath.Abs(filepath.Dir(path))
	return In(dir, settings), err
}

// In returns the settings with their paths starting at a directory.
func In(dir string, settings analyzers.Settings) analyzers.Settings {
	if settings.Dir = dir; settings.Baseline != "" {
		settings.Baseline = project.Absolute(dir, settings.Baseline)
	}
	return settings
}

// FromValue reads settings that another program has already parsed; origin names them in errors.
func FromValue(origin string, value any) (analyzers.Settings, error) {
	var node yaml.Node
	if err := node.Encode(value); err != nil {
		return analyzers.Settings{}, fmt.Errorf("%s: %w", origin, err)
	}
	return decoder{origin}.settings(&node)
}

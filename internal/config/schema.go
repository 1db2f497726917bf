package config

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pgxlint/pgxlint/analyzers"
)

// schemas reads bare files, which are for all code, and mappings of paths and files.
func (d decoder) schemas(into *[]analyzers.Schema) reader {
	return func(root *yaml.Node) error {
		var general analyzers.Schema
		err := each(func(node *yaml.Node) error {
			if node.Kind != yaml.MappingNode {
				return d.files(&general)(node)
			}
			var schema analyzers.Schema
			err := d.mapping(node, map[string]reader{"paths": d.paths(&schema.Paths), "files": d.files(&schema)})
			if *into = append(*into, schema); err == nil && !schema.Off && schema.Files == nil {
				err = d.at(node, errors.New("a schema needs files, or files: off"))
			}
			return err
		})(root)
		if general.Off || general.Files != nil {
			*into = slices.Insert(*into, 0, general)
		}
		return err
	}
}

func (d decoder) files(into *analyzers.Schema) reader {
	return d.words(func(file string) error {
		switch {
		case isOff(file):
			into.Off = true
		case strings.EqualFold(file, "on"), strings.EqualFold(file, "true"):
			return errors.New("schema takes files, or off; to have them looked for, leave the setting out")
		default:
			into.Files = append(into.Files, strings.ReplaceAll(file, `\`, "/"))
		}
		if into.Off && into.Files != nil {
			return errors.New("a schema that is off has no files")
		}
		return nil
	})
}

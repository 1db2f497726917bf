package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pgxlint/pgxlint/analyzers"
)

var (
	funcName = regexp.MustCompile(`^\S+\.[\pL_][\pL\p{Nd}_]*$`)
	// receiverMarks are those that Go's tools put around a method's type.
	receiverMarks = strings.NewReplacer("(", "", "*", "", ")", "")
)

// library reads one entry, which may name several functions that do the same.
func (d decoder) library(into *analyzers.Libraries) reader {
	return func(entry *yaml.Node) error {
		var common analyzers.Declaration
		var names []*yaml.Node
		err := d.mapping(entry, map[string]reader{
			"name":     each(func(node *yaml.Node) error { names = append(names, node); return nil }),
			"does":     d.word(&common.Does, analyzers.Deeds()...),
			"object":   d.word(&common.Object),
			"sql":      d.word(&common.SQL),
			"callback": d.word(&common.Callback),
		})
		if err == nil && (names == nil || common.Does == "") {
			return d.at(entry, errors.New("an entry of libraries needs name and does"))
		}
		for _, node := range names {
			declaration := common
			declaration.Name, declaration.Where = receiverMarks.Replace(node.Value), d.place(node)
			switch {
			case err != nil:
			case !funcName.MatchString(declaration.Name):
				err = d.at(node, fmt.Errorf("%q is no full name, such as example.com/kit/mail.Client.Send", node.Value))
			case slices.ContainsFunc(*into, func(other analyzers.Declaration) bool { return other.Name == declaration.Name }):
				err = d.at(node, fmt.Errorf("%s is declared twice", declaration.Name))
			}
			*into = append(*into, declaration)
		}
		return err
	}
}

// word reads just one, which must be among the choices if there are any.
func (d decoder) word(into *string, choices ...string) reader {
	return d.words(func(word string) error {
		if *into != "" {
			return errors.New("expected one name, not a list")
		}
		if *into = word; choices == nil {
			return nil
		}
		if *into = strings.ToLower(word); !slices.Contains(choices, *into) {
			return Unknown("value", word, choices)
		}
		return nil
	})
}

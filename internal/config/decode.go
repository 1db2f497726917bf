package config

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"github.com/pgxlint/pgxlint/analyzers"
)

// A decoder walks the YAML tree itself, so that each error has its line and the nearest match.
type decoder struct{ origin string }

// A reader takes in one node.
type reader func(*yaml.Node) error

func (d decoder) settings(root *yaml.Node) (analyzers.Settings, error) {
	s := analyzers.Settings{Selections: make([]analyzers.Selection, 1)}
	var baseline, failOn string
	err := d.mapping(root, map[string]reader{
		"only":      d.rules(&s.Selections[0].Only),
		"enable":    d.rules(&s.Selections[0].Enable),
		"disable":   d.rules(&s.Selections[0].Disable),
		"tags":      d.tags(&s.Tags),
		"schema":    d.schemas(&s.Schemas),
		"libraries": each(d.library(&s.Libraries)),
		"baseline":  d.word(&baseline),
		"fail-on":   d.word(&failOn, failOnValues...),
		"exclude": each(func(node *yaml.Node) error {
			exclusion, err := d.exclusion(node)
			s.Exclusions = append(s.Exclusions, exclusion)
			return err
		}),
	})
	s.Baseline, s.FailOn = ParseBaseline(strings.ReplaceAll(baseline, `\`, "/")), analyzers.FailOn(failOn)
	return s, err
}

// ParseBaseline returns the file that a value names; "" if it is off.
func ParseBaseline(value string) string {
	if isOff(value) {
		return ""
	}
	return value
}

// isOff also takes false, which a reader of YAML 1.1 makes of off.
func isOff(word string) bool {
	return strings.EqualFold(word, "off") || strings.EqualFold(word, "false")
}

var failOnValues = []string{string(analyzers.FailOnAll), string(analyzers.FailOnBug)}

// ParseFailOn reads which findings fail a run.
func ParseFailOn(word string) (analyzers.FailOn, error) {
	if !slices.Contains(failOnValues, strings.ToLower(word)) {
		return "", Unknown("value", word, failOnValues)
	}
	return analyzers.FailOn(strings.ToLower(word)), nil
}

// exclusion reads a bare path, or a mapping of paths and rules.
func (d decoder) exclusion(node *yaml.Node) (analyzers.Exclusion, error) {
	var e analyzers.Exclusion
	paths := d.paths(&e.Paths)
	read := paths
	if node.Kind == yaml.MappingNode {
		read = func(node *yaml.Node) error {
			return d.mapping(node, map[string]reader{"paths": paths, "rules": d.rules(&e.Rules)})
		}
	}
	err := read(node)
	if err == nil && len(e.Paths) == 0 {
		err = d.at(node, errors.New("an exclusion needs paths; to turn a rule off everywhere, use disable"))
	}
	return e, err
}

func (d decoder) paths(into *[]string) reader {
	return d.words(func(path string) error {
		*into = append(*into, path)
		return analyzers.CheckPath(path)
	})
}

func (d decoder) rules(into *[]string) reader {
	return d.words(func(list string) error {
		selectors, err := ParseRules(list)
		*into = append(*into, selectors...)
		return err
	})
}

var buildTag = regexp.MustCompile(`^[\pL\p{Nd}_.]+$`)

func (d decoder) tags(into *[]string) reader {
	return d.words(func(list string) error {
		for _, tag := range Split(list) {
			if !buildTag.MatchString(tag) {
				return fmt.Errorf("%q is no build tag, which has only letters, digits, dots and underscores", tag)
			}
			*into = append(*into, tag)
		}
		return nil
	})
}

// Split returns the words of a list, which are separated by commas or spaces.
func Split(list string) []string {
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

// ParseRules reads a list of selectors.
func ParseRules(list string) ([]string, error) {
	selectors := Split(analyzers.Redact(list)) // an error names one piece, in which no password could be recognised
	if len(selectors) == 0 {
		return nil, errors.New("the list of rules is empty")
	}
	_, err := analyzers.Lookup(selectors...)
	if unknown, ok := errors.AsType[*analyzers.UnknownRuleError](err); ok {
		err = Unknown("rule", unknown.Selector, analyzers.Selectors())
	}
	return selectors, err
}

func (d decoder) words(read func(string) error) reader {
	return each(func(node *yaml.Node) error {
		if node.Kind != yaml.ScalarNode {
			return d.at(node, errors.New("expected a name or a list of names"))
		}
		if !strings.HasPrefix(node.ShortTag(), "!!") { // YAML takes an unquoted !word for a type, and drops it
			return d.at(node, fmt.Errorf("%s: a name cannot be negated", node.Tag))
		}
		return d.at(node, read(node.Value))
	})
}

// each reads the items of a list, or one item that stands for a list.
func each(read reader) reader {
	return func(node *yaml.Node) error {
		items := []*yaml.Node{node}
		if list := resolve(node); list.Kind == yaml.SequenceNode {
			items = list.Content
		}
		for _, item := range items {
			if item = resolve(item); isEmpty(item) {
				continue
			}
			if err := read(item); err != nil {
				return err
			}
		}
		return nil
	}
}

func (d decoder) mapping(node *yaml.Node, fields map[string]reader) error {
	keys := slices.Sorted(maps.Keys(fields))
	if node.Kind != yaml.MappingNode && !isEmpty(node) {
		return d.at(node, fmt.Errorf(`expected "key: value" lines with the keys %s`, strings.Join(keys, ", ")))
	}
	seen := map[string]bool{}
	for pair := range slices.Chunk(node.Content, 2) {
		key := strings.ToLower(pair[0].Value) // as golangci-lint does
		switch {
		case fields[key] == nil:
			return d.at(pair[0], Unknown("key", pair[0].Value, keys))
		case seen[key]:
			return d.at(pair[0], fmt.Errorf("key %q is given twice", key))
		}
		seen[key] = true
		if err := fields[key](pair[1]); err != nil {
			return err
		}
	}
	return nil
}

// at places an error, if there is one.
func (d decoder) at(node *yaml.Node, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", d.place(node), err)
}

func (d decoder) place(node *yaml.Node) string {
	if node.Line == 0 {
		return d.origin
	}
	return fmt.Sprintf("%s:%d", d.origin, node.Line)
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func isEmpty(node *yaml.Node) bool { return node.ShortTag() == "!!null" }

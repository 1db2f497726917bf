// Package outline reduces a package's source to what its importers need of it: some of its
// declarations, with no function bodies. An outline type-checks for a fraction of the work.
//
// It goes by spelling and never parses, so it may keep too much. An [Index] lists the declarations;
// [Index.Whole] keeps all that an importer could name, and a [Pruner] only what some code does.
package outline

import (
	"crypto/sha256"
	"go/token"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A File is Go source. In an outline, its positions are not those of the file on disk.
type File struct{ Path, Text string }

// An Outline is what remains of a package. An edit that importers cannot see leaves it as it was.
type Outline struct {
	Files   []File
	Imports []string // those that it needs, sorted
}

// Digest identifies an outline, wherever its files lie.
func (o Outline) Digest() string {
	hash := sha256.New()
	for _, file := range o.Files {
		_, _ = io.WriteString(hash, file.Text)
	}
	return string(hash.Sum(nil))
}

// Whole returns the exported declarations and all that they mention. That has the same API as the source.
func (x *Index) Whole() Outline {
	p := NewPruner()
	p.everyMethod = true
	s := p.add(nil)
	s.open(x)
	p.wantExported(s)
	p.spread()
	return s.outline()
}

// outline writes out what is selected.
func (s *selection) outline() (o Outline) {
	var decls []string
	for i, f := range s.files {
		decls = decls[:0]
		for id := f.first; id < f.end; id++ {
			if d := &s.decls[id]; s.depths[id] != unused {
				decls = append(decls, d.keyword, " ", d.textAt(s.depths[id]), "\n")
			}
		}
		if len(decls) == 0 {
			continue
		}
		head := []string{"package ", f.pkg, "\n"}
		for _, spec := range f.imports {
			// One whose name is not known may be what any qualifier means.
			if spec.name == "." || spec.name == "" || s.qualifiers[qualifier{i, spec.name}] {
				head = append(head, "import ", spec.name, " ", strconv.Quote(spec.path), "\n")
				o.Imports = append(o.Imports, spec.path)
			}
		}
		o.Files = append(o.Files, File{f.path, strings.Join(append(head, decls...), "")})
	}
	slices.Sort(o.Imports)
	o.Imports = slices.Compact(o.Imports)
	return o
}

// textAt empties a struct or an interface of which only the name is needed.
func (d *decl) textAt(depth depth) string {
	if depth == nameOnly && !d.isAlias {
		if brace := indexOutside(d.text, '{'); brace >= 0 {
			return d.text[:brace] + "{}"
		}
	}
	return d.text
}

func (p *Pruner) wantExported(s *selection) {
	for name := range s.declared {
		if token.IsExported(name) {
			p.want(s, name, inFull)
		}
	}
}

package outline

import "strings"

// A Package is one that a [Pruner] may reach. Its values must be comparable.
type Package interface {
	// Import returns the package that a path means in this one, or nil if there is none to prune.
	Import(path string) Package
	// Index is called once, beside that of other packages.
	Index() *Index
	// IsSearched reports whether all its exported names are needed, once it is imported.
	IsSearched() bool
}

// A Pruner finds the declarations that some code needs, in all the packages below it.
//
// Whatever that code can hold a value of is there in full: with its fields at any depth, its methods, and its constants.
// Only the types in the signature of a method that nobody names are there by name alone. That ends most chains of imports.
type Pruner struct {
	selections  map[Package]*selection
	wishes      []wish
	named       map[string]bool        // the methods that some code names
	signatures  map[string][]signature // of the others, by name
	everyMethod bool                   // counts as named
}

// A depth is how much of a declaration is needed.
type depth uint8

const (
	unused depth = iota
	nameOnly
	inFull
)

// A selection is what is needed of one package.
type selection struct {
	*Index // nil until the first wish is met

	pkg        Package // nil if its imports are not followed
	index      chan *Index
	wished     map[string]depth // by name
	depths     []depth          // by declaration
	qualifiers map[qualifier]bool
}

// A qualifier is the name of an import in one file.
type qualifier struct {
	file int
	name string
}

// A wish is for a name, or for all the exported ones if it has none.
type wish struct {
	*selection

	name  string
	depth depth
}

// A signature is that of a method, in a declaration.
type signature struct {
	*selection

	decl *decl
	text string
}

// NewPruner returns a pruner that needs nothing yet.
func NewPruner() *Pruner {
	return &Pruner{selections: map[Package]*selection{}, named: map[string]bool{}, signatures: map[string][]signature{}}
}

// Use adds what a file of a package uses.
func (p *Pruner) Use(from Package, uses *Uses) {
	for _, spec := range uses.imports {
		if imported := from.Import(spec.path); imported != nil && imported.IsSearched() {
			p.Keep(imported)
		}
	}
	for ref := range uses.references {
		if ref.isSelected { // even after the name of an import, which a variable may hide
			p.name(ref.name)
		}
		for _, spec := range uses.imports {
			if spec.supplies(ref) {
				p.want(p.selectionOf(from.Import(spec.path)), ref.name, inFull)
			}
		}
	}
}

func (spec importSpec) supplies(ref reference) bool {
	return ref.qualifier != "" && spec.name == ref.qualifier || !ref.isSelected && spec.name == "."
}

// Keep adds all the exported names of a package.
func (p *Pruner) Keep(pkg Package) { p.want(p.selectionOf(pkg), "", inFull) }

// Prune returns the outline of each package of which anything is needed.
func (p *Pruner) Prune() map[Package]Outline {
	p.spread()
	outlines := make(map[Package]Outline, len(p.selections))
	for pkg, s := range p.selections {
		outlines[pkg] = s.outline()
	}
	return outlines
}

func (p *Pruner) selectionOf(pkg Package) *selection {
	if pkg == nil {
		return nil
	}
	s := p.selections[pkg]
	if s == nil {
		s = p.add(pkg)
		s.index = make(chan *Index, 1)
		go func() { s.index <- pkg.Index() }()
		if pkg.IsSearched() {
			p.Keep(pkg)
		}
	}
	return s
}

func (p *Pruner) add(pkg Package) *selection {
	p.selections[pkg] = &selection{pkg: pkg, wished: map[string]depth{}, qualifiers: map[qualifier]bool{}}
	return p.selections[pkg]
}

func (s *selection) open(x *Index) { s.Index, s.depths = x, make([]depth, len(x.decls)) }

func (p *Pruner) want(s *selection, name string, depth depth) {
	if s != nil && s.wished[name] < depth {
		s.wished[name] = depth
		p.wishes = append(p.wishes, wish{s, name, depth})
	}
}

// spread meets the wishes in turn, which leaves a package the most time to be read.
func (p *Pruner) spread() {
	for ; len(p.wishes) > 0; p.wishes = p.wishes[1:] {
		w := p.wishes[0]
		if w.Index == nil {
			w.open(<-w.index)
		}
		if w.name == "" {
			p.wantExported(w.selection)
		}
		for _, id := range w.declared[w.name] {
			p.keep(w.selection, id, w.depth)
			if w.depth == inFull && w.decls[id].keyword == "type" {
				p.keepAttached(w.selection, w.name)
			}
		}
	}
}

func (p *Pruner) keepAttached(s *selection, owner string) {
	for _, id := range s.attached[owner] {
		if d := &s.decls[id]; d.isAlias {
			alias, _ := cutName(d.text)
			p.want(s, alias, inFull)
		} else {
			p.keep(s, id, inFull)
		}
	}
}

func (p *Pruner) keep(s *selection, id int, depth depth) {
	d := &s.decls[id]
	if d.keyword != "type" { // as the length of an array
		depth = inFull
	}
	if s.depths[id] >= depth {
		return
	}
	s.depths[id] = depth
	text := d.textAt(depth)
	if d.method != "" {
		_, afterName := cutName(text[indexOutside(text[1:], ')')+2:])
		p.keepMethod(d.method, signature{s, d, afterName})
		return
	}
	if brace := indexOutside(text, '{'); d.keyword == "type" && brace >= 0 && lastName(strings.TrimSpace(text[:brace])) == "interface" {
		for member := range statements(text[brace+1:]) {
			if name, rest := cutName(member); strings.HasPrefix(rest, "(") && name != "func" {
				p.keepMethod(name, signature{s, d, rest})
			} else {
				p.follow(s, d, member, depth)
			}
		}
		text = text[:brace]
	}
	p.follow(s, d, text, depth)
}

func (p *Pruner) keepMethod(name string, sig signature) {
	if p.everyMethod || p.named[name] {
		p.follow(sig.selection, sig.decl, sig.text, inFull)
		return
	}
	p.signatures[name] = append(p.signatures[name], sig)
	p.follow(sig.selection, sig.decl, sig.text, nameOnly)
}

// name notes that some code names a method.
func (p *Pruner) name(method string) {
	if p.named[method] {
		return
	}
	p.named[method] = true
	for _, sig := range p.signatures[method] {
		p.keepMethod(method, sig)
	}
	delete(p.signatures, method)
}

// follow wants all that some of a declaration's text refers to.
func (p *Pruner) follow(s *selection, d *decl, text string, depth depth) {
	isValue := d.keyword == "var" || d.keyword == "const"
	for ref := range references(text, isValue) {
		if ref.isSelected && isValue {
			p.name(ref.name)
		}
		if !ref.isSelected && s.declared[ref.name] != nil {
			p.want(s, ref.name, depth)
		}
		for _, spec := range s.files[d.file].imports {
			if !spec.supplies(ref) {
				continue
			}
			if s.qualifiers[qualifier{d.file, spec.name}] = true; s.pkg != nil {
				p.want(p.selectionOf(s.pkg.Import(spec.path)), ref.name, depth)
			}
		}
	}
}

package symbolic

import (
	"slices"
	"strings"

	"github.com/pgxlint/pgxlint/internal/moduleview"
	"github.com/pgxlint/pgxlint/internal/sql/sqltext"
	"github.com/pgxlint/pgxlint/internal/sql/syntax"
)

// Expanded returns the text with builders rendered and embedded files read.
func (t Text) Expanded(read func(moduleview.Object) (string, bool)) Text {
	return t.mapped(func(part *Part) (Text, bool) {
		switch part.Kind {
		case Built:
			return chain(part.Options[0].Expanded(read)).render(), true
		case Rebound:
			return part.Options[0].Expanded(read).mapped(withoutMarkers), true
		case Named:
			return part.Options[0].Expanded(read).mapped(withNamedArgs), true
		case Copied:
			return slices.Concat(Literal("COPY "), quotedNames(part.Options[0], "."), Literal(" ("), quotedNames(part.Options[1], ","), Literal(") FROM STDIN")), true
		case Embedded:
			if content, ok := read(part.File()); ok {
				return Text{{Kind: Constant, Constant: content, Options: []Text{{part}}}}, true
			}
			return Text{{Kind: Hole, Settled: true}}, true
		default:
			return nil, false
		}
	})
}

// withNamedArgs writes sqlx's markers as pgx's.
func withNamedArgs(part *Part) (Text, bool) {
	return Text{{Kind: Constant, Constant: sqltext.FromSqlx(part.Constant), Options: []Text{{part}}}}, part.Kind == Constant
}

// quotedNames returns a slice of names as the driver writes them, which leaves no room for injection.
func quotedNames(slice Text, separator string) Text {
	if len(slice) == 0 || slices.ContainsFunc(slice, func(part *Part) bool { return part.Kind != Element }) {
		return Text{{Kind: Hole, Settled: true}}
	}
	return slices.Concat(Literal(`"`), Join(slice, Literal(`"`+separator+`"`)).settled(), Literal(`"`))
}

// File returns the one that an [Embedded] part is; zero if its name is not known.
func (p *Part) File() moduleview.Object {
	if name, known := p.Options[0].Value(); known {
		return moduleview.Object{Package: p.Constant, Name: name}
	}
	return moduleview.Object{}
}

// Original returns the part as it is written, which a constant of an expanded text may stand for, byte by byte.
func (p *Part) Original() *Part {
	for p.Kind == Constant && len(p.Options) > 0 {
		p = p.Options[0][0]
	}
	return p
}

// A Variant is an expanded text with an option picked at each choice.
type Variant Text

// maxVariants bounds the statements that one text stands for. Further choices are holes.
const maxVariants = 32

// Variants returns those of an expanded text. Some may be ones that the program never builds.
func (t Text) Variants() []Variant {
	variants := []Variant{nil}
	for _, part := range t {
		endings := []Variant{{part}}
		if part.Kind == Choice {
			var options []Variant
			for _, option := range part.Options {
				options = append(options, option.Variants()...)
			}
			if len(options)*len(variants) <= maxVariants {
				endings = options
			}
		}
		if len(endings) == 1 {
			for i := range variants {
				variants[i] = append(variants[i], endings[0]...)
			}
			continue
		}
		var longer []Variant
		for _, start := range variants {
			for _, ending := range endings {
				longer = append(longer, slices.Concat(start, ending))
			}
		}
		variants = longer
	}
	return variants
}

func (p *Part) inTemplate() string {
	switch p.Kind {
	case Constant:
		return p.Constant
	case Number:
		return syntax.NumberHole
	default:
		return syntax.TextHole
	}
}

// Template returns the variant as the parser takes it.
func (v Variant) Template() syntax.Template {
	if len(v) == 1 {
		return syntax.Template(v[0].inTemplate())
	}
	var text strings.Builder
	for _, part := range v {
		text.WriteString(part.inTemplate())
	}
	return syntax.Template(text.String())
}

// At returns the part at an offset of the template, and the offset in that.
func (v Variant) At(offset int) (*Part, int) {
	for _, part := range v[:len(v)-1] {
		if offset < len(part.inTemplate()) {
			return part, offset
		}
		offset -= len(part.inTemplate())
	}
	return v[len(v)-1], offset
}

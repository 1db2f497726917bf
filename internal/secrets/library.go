package secrets

import (
	"go/types"
	"regexp"
	"strings"
)

// A use is what a library does with an argument, or with a field.
type use uint8

const (
	ignores      use = iota
	returns          // and, if there is a key, keeps under it
	looksUp          // it is the key of a setting
	fills            // it points to where the result goes
	logsIn           // it is a password
	connects         // it is a connection string
	indexes          // it is the key of an entry that goes into the receiver
	substitutes      // from here on, a template's variables and their values take turns
	renders          // its fields are a template's variables
	concatenates     // the arguments from here on make a text
	formats          // likewise, and this one is the format
	joins            // the elements make a text, with the next argument between them
	replaces         // in this text, the next argument gives way to the one after it
	writesTo         // the text is added to this argument
	appends          // it is added to the receiver
)

// library lists functions, methods and fields by package and name; a package alone stands for the
// rest of it. Any other function is taken to return its receiver and its arguments.
var library = index(map[string]map[string][]use{
	"github.com/jackc/pgx github.com/jackc/pgx/pgxpool github.com/jackc/pgx/pgconn github.com/jackc/pgconn": {
		"Connect ConnectWithOptions New":     {ignores, connects},
		"ParseConfig ParseConfigWithOptions": {connects},
		"Password":                           {logsIn},
		"":                                   {},
	},
	"database/sql github.com/jmoiron/sqlx": {"Open Connect MustOpen MustConnect": {ignores, connects}},
	"github.com/go-pg/pg github.com/uptrace/bun/driver/pgdriver github.com/fergusstrange/embedded-postgres " +
		"github.com/testcontainers/testcontainers-go/modules/postgres": {"Password WithPassword": {logsIn}},
	"net/url": {"UserPassword": {ignores, logsIn}, "Set Add": {indexes, returns}, "Password": {}},

	"os syscall testing": {"Getenv LookupEnv": {looksUp}, "Setenv": {looksUp, returns}, "ExpandEnv": {returns}, "": {}},
	"flag github.com/spf13/pflag": {
		"String Set": {looksUp, returns}, "StringVar": {fills, looksUp, returns}, "GetString Lookup": {looksUp},
		"StringP": {looksUp, ignores, returns}, "StringVarP": {fills, looksUp, ignores, returns},
	},
	"github.com/spf13/viper github.com/knadh/koanf": {"Get GetString String MustString": {looksUp}, "Set SetDefault": {looksUp, returns}},
	"github.com/urfave/cli":                         {"Name String": {looksUp}, "Value": {returns}, "Destination": {fills}},

	"fmt": {
		"Sprintf": {formats}, "Sprint Sprintln": {concatenates}, "Appendf": {writesTo, formats},
		"Fprintf": {writesTo, formats}, "Fprint Fprintln": {writesTo, concatenates},
	},
	"text/template": {"Execute": {ignores, renders}},
	"io":            {"WriteString": {writesTo, concatenates}},
	"strings bytes": {
		"Join": {joins}, "NewReplacer": {substitutes}, "Replace ReplaceAll": {replaces},
		"Write WriteString WriteByte WriteRune": {appends}, "": {returns},
	},
})

// containers are the library's structs that hold one text.
var containers = map[[2]string]bool{
	{"strings", "Builder"}: true, {"strings", "Replacer"}: true, {"bytes", "Buffer"}: true, {"net/url", "URL"}: true,
}

// passwordKeywords are those of a connection string.
var passwordKeywords = map[string]bool{"password": true, "sslpassword": true}

// passwordVariables are those of the environment that libpq and PostgreSQL's image read.
var passwordVariables = map[string]bool{"PGPASSWORD": true, "PGSSLPASSWORD": true, "POSTGRES_PASSWORD": true}

func index(table map[string]map[string][]use) map[[2]string][]use {
	byName := map[[2]string][]use{}
	for paths, members := range table {
		for path := range strings.FieldsSeq(paths) {
			for names, uses := range members {
				for name := range strings.SplitSeq(names, " ") {
					byName[[2]string{path, name}] = uses
				}
			}
		}
	}
	return byName
}

var majorVersion = regexp.MustCompile(`/v\d+\b`)

// usesOf returns what the table says of a function's arguments, or of a field.
func (t *tracer) usesOf(member types.Object) ([]use, bool) {
	if member == nil || member.Pkg() == nil {
		return nil, false
	}
	path, ok := t.paths[member.Pkg()]
	if !ok {
		path = majorVersion.ReplaceAllString(member.Pkg().Path(), "")
		t.paths[member.Pkg()] = path
	}
	uses, ok := library[[2]string{path, member.Name()}]
	if _, isFunc := member.(*types.Func); !ok && isFunc {
		uses, ok = library[[2]string{path, ""}]
	}
	return uses, ok
}

// setting returns the node of a variable of the environment, a flag or a key of a configuration.
// Libraries ignore the case, and nest structs where a key has dots.
func setting(key string) node {
	return shared("setting", strings.ToLower(key[strings.LastIndexByte(key, '.')+1:]))
}

// holdsText reports whether values of a type are followed.
func holdsText(typ types.Type) bool {
	for range 4 { // a type may be its own element
		if typ == nil {
			return false
		}
		if isContainer(typ) {
			return true
		}
		switch under := typ.Underlying().(type) {
		case *types.Basic:
			return under.Info()&types.IsString != 0 || under.Kind() == types.Byte
		case *types.Interface:
			return under.NumMethods() == 0
		case interface{ Elem() types.Type }:
			typ = under.Elem()
		default:
			return false
		}
	}
	return false
}

func isContainer(typ types.Type) bool {
	named, ok := types.Unalias(pointee(typ)).(*types.Named)
	return ok && named.Obj().Pkg() != nil && containers[[2]string{named.Obj().Pkg().Path(), named.Obj().Name()}]
}

func pointee(typ types.Type) types.Type {
	if pointer, ok := typ.Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return typ
}

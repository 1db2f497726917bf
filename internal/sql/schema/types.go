package schema

// A Type is a column's. The zero Type is not known.
type Type struct {
	Name   string // as a message shows it
	Family Family
	Array  bool
	OfOwn  bool // it is an array of an enum or a domain, which a driver knows only if it is told
}

func (t Type) String() string {
	if t.Array {
		return t.Name + "[]"
	}
	return t.Name
}

// A Family is the types that a driver scans alike. The zero Family is any other.
type Family uint8

// The families.
const (
	Boolean Family = iota + 1
	Number         // an integer or a float
	Numeric
	Text
	Enum
	Bytes
	UUID
	Instant // a date or a timestamp
	Interval
	JSON
)

// builtin is keyed by the parser's names.
var builtin = map[string]Type{
	"bool": {Name: "boolean", Family: Boolean}, "int2": {Name: "smallint", Family: Number}, "int4": {Name: "integer", Family: Number},
	"int8": {Name: "bigint", Family: Number}, "float4": {Name: "real", Family: Number}, "float8": {Name: "double precision", Family: Number},
	"numeric": {Name: "numeric", Family: Numeric}, "text": {Name: "text", Family: Text}, "varchar": {Name: "varchar", Family: Text},
	"bytea": {Name: "bytea", Family: Bytes}, "uuid": {Name: "uuid", Family: UUID}, "date": {Name: "date", Family: Instant},
	"timestamp": {Name: "timestamp", Family: Instant}, "timestamptz": {Name: "timestamptz", Family: Instant},
	"interval": {Name: "interval", Family: Interval}, "json": {Name: "json", Family: JSON}, "jsonb": {Name: "jsonb", Family: JSON},
}

var serials = map[string]string{"smallserial": "int2", "serial2": "int2", "serial": "int4", "serial4": "int4", "bigserial": "int8", "serial8": "int8"}

// Builtin returns one of PostgreSQL's own types.
func Builtin(name string) Type { return builtin[name] }

// IsSerial reports whether a type's name gives its column a sequence.
func IsSerial(name string) bool { return serials[name] != "" }

// TypeNamed returns a built-in type, an enum, or the type that a domain is over.
func (s *Schema) TypeNamed(name string) Type {
	if integer := serials[name]; integer != "" {
		name = integer
	}
	if t, ok := builtin[name]; ok {
		return t
	}
	return s.Types[name]
}

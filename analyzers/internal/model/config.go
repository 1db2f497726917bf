package model

import (
	"go/types"
	"slices"

	"github.com/pgxlint/pgxlint/analyzers/internal/ssautil"
)

var configTypes = []Name{{"pgxpool", "Config"}, {"pgx", "ConnConfig"}, {"pgconn", "Config"}}

// IsConfig reports whether t is, or points to, one of the driver's configs.
func IsConfig(t types.Type) bool {
	obj := ssautil.TypeName(t)
	if obj == nil || !slices.ContainsFunc(configTypes, func(config Name) bool { return config.Name == obj.Name() }) {
		return false
	}
	name, _ := NameOf(obj)
	return slices.Contains(configTypes, name)
}

// A ConfigUse is what a function of the driver has to do with a config.
type ConfigUse uint8

// The uses.
const (
	ParsesConfig        ConfigUse = iota + 1 // makes one from its first argument
	ShowsConfig                              // returns a copy of its receiver's
	CopiesConfig                             // returns a copy of it
	IgnoresSettings                          // returns the original text, whatever was written since
	MakesPool                                // from it
	MakesConn                                // from it
	MakesConnWithOption                      // the same, unless a variadic option replaces it
)

// configUses goes by bare name, as each package of the driver has its own of these.
var configUses = map[string]ConfigUse{
	"ParseConfig": ParsesConfig, "ParseConfigWithOptions": ParsesConfig, "Config": ShowsConfig, "Copy": CopiesConfig,
	"ConnString": IgnoresSettings, "ConnectConfig": MakesConn, "OpenDB": MakesConnWithOption,
}

// ConfigUse returns what a function of the driver does with the config that it takes or returns, or 0.
func (op Op) ConfigUse() ConfigUse {
	if op.Obtains == Pool {
		return MakesPool
	}
	return configUses[op.Name]
}

// A ConfigField is the meaning of a field of a config.
type ConfigField uint8

// The meanings.
const (
	InnerConfig   ConfigField = iota + 1 // the config of the layer below
	SessionParams                        // the map of settings that each session starts with
	SharedSetting                        // a pointer to more settings
	ConnectHook                          // a func that may change the config which is its second argument
	LiveSetting                          // a running pool still looks at it
)

var configFields = map[string]ConfigField{
	"ConnConfig": InnerConfig, "Config": InnerConfig, "RuntimeParams": SessionParams, "TLSConfig": SharedSetting,
	"BeforeConnect": ConnectHook, "MaxConnLifetime": LiveSetting, "MaxConnLifetimeJitter": LiveSetting,
}

// ConfigFieldOf returns the meaning of the field with a name, or 0.
func ConfigFieldOf(name string) ConfigField { return configFields[name] }

// IsReadOnce reports whether a pool reads a field of a config only when it is made.
func IsReadOnce(config types.Type, field string) bool {
	name, _ := NameOfType(config)
	return name.Package == "pgxpool" && configFields[field] != InnerConfig && configFields[field] != LiveSetting
}

// The keys of [SessionParams] that have a meaning.
const (
	TimeoutParam = "statement_timeout"
	OptionsParam = "options" // more settings, as on a command line
)

// LimitParam is the key of a connection string that sets MaxConns.
const LimitParam = "pool_max_conns"

// A Setting is the sort of value that a field of a config holds.
type Setting uint8

// The sorts.
const (
	Password Setting = iota + 1
	Period
	Minimum // of connections
	Maximum
)

// PasswordField also stands for a password that reaches the driver in a connection string.
const PasswordField = "Password"

var settings = map[string]Setting{
	PasswordField: Password, "MinConns": Minimum, "MinIdleConns": Minimum, "MaxConns": Maximum,
	"MaxConnLifetime": Period, "MaxConnLifetimeJitter": Period, "MaxConnIdleTime": Period,
	"HealthCheckPeriod": Period, "PingTimeout": Period, "ConnectTimeout": Period,
}

// SettingOf returns the sort of the config's field with a name, or 0.
func SettingOf(field string) Setting { return settings[field] }

// IsPasswordVariable reports whether the driver reads a password from this variable of the environment.
func IsPasswordVariable(name string) bool { return name == "PGPASSWORD" || name == "PGSSLPASSWORD" }

// The fields of a url.URL that make it a connection string with a password.
const (
	URLScheme = "Scheme"
	URLUser   = "User"
)

// IsURL reports whether t is, or points to, a parsed URL.
func IsURL(t types.Type) bool { return ssautil.IsType(t, "net/url", "URL") }

// IsDuration reports whether t is time.Duration.
func IsDuration(t types.Type) bool { return ssautil.IsType(t, "time", "Duration") }

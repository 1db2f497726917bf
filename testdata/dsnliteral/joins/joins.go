package joins

const (
	scheme     = "postgres://"
	account    = "app:secret"
	server     = scheme + account + "@db.example" // want `with its password`
	shop       = server + "/shop"
	named      = scheme + host // want `ties the build`
	host       = "db.example"
	help       = "for example " + "postgres://app:secret@db.example/shop"
	socket     = "postgres:///shop?host=/var/run/postgresql"
	migrations = "pgx5://app@db.example/shop" // want `ties the build`
	lines      = "host=db.example " +         // want `with its password`
		"password=secret"
)

func Derived(options string) string { return server + options }

func Nested(label func(string) string) string {
	return "using " + label("postgres://app:secret@db.example") // want `with its password`
}

func Appended(password string) string { return "host=db.example user=app password=" + password }

type Tags struct {
	Option  string `env:"URL,default=postgres://app:secret@db.example/shop"` // want `with its password`
	Colon   string `conf:"default:postgres://db.example/shop,mask"`          // want `ties the build`
	Example string `json:"url" example:"postgres://app:secret@db.example/shop"`
}

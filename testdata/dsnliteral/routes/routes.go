package routes

import (
	"cmp"
	"flag"
	"fmt"
	"net/url"
	"os"

	"github.com/jackc/pgx/v5/pgxpool"

	"example.com/testdata/dsnliteral/routes/conf"
	"example.com/testdata/dsnliteral/routes/db"
)

const password = "tulip01"

var fallback = "tulip02" // want `the database's password is written in the source`

func formatted(host string) []string {
	local := "tulip03"
	return []string{
		fmt.Sprintf("postgres://%s:%s@%s/shop", "app", "tulip04", host),           // want `password is written`
		fmt.Sprintf("host=%s password='%s'", host, password),                      // want `password is written`
		fmt.Sprintf("postgres://app:%s@%s", url.QueryEscape("tulip05"), host),     // want `password is written`
		fmt.Sprintf("postgres://%s@%s", url.UserPassword("app", "tulip06"), host), // want `password is written`
		"postgres://app:" + local + "@" + host,                                    // want `password is written`
		"postgres://" + host + ":" + password + "@db",                             // want `with its password`
		fmt.Sprintf("postgres://app:%s@db", fallback),
		fmt.Sprintf("postgres://app:%s@db", cmp.Or(os.Getenv("PW"), "tulip07")), // want `password is written`
		fmt.Sprintf("postgres://app:%s@db", conf.Getenv("PW", "tulip08")),       // want `password is written`
	}
}

func fields(config *pgxpool.Config, c conf.Config) {
	config.ConnConfig.Password = "tulip09"                          // want `password is written`
	config.ConnConfig.Password = c.DB.Password                      // want `password, which comes from Password in package conf, is written`
	config.ConnConfig.Password = *flag.String("pw", "tulip10", "")  // want `password is written`
	config.ConnConfig.Password = conf.Getenv("PW", "") + c.DB.Extra // from the environment
	config.ConnConfig.Password = conf.Lookup("password")
	config.ConnConfig.Password = ""
	os.Setenv("PGPASSWORD", "tulip11") // want `password is written`
}

func urls(base string) (*pgxpool.Config, error) {
	_ = url.URL{Scheme: "postgres", User: url.UserPassword("app", "tulip12")} // want `password is written`
	_ = url.URL{Scheme: "amqp", User: url.UserPassword("app", "guest")}
	parsed, _ := url.Parse(base)
	parsed.User = url.UserPassword("app", "tulip13") // want `password is written`
	return pgxpool.ParseConfig(parsed.String())
}

func layered() {
	db.Address("db.example", "tulip14") // want `password is written`
	db.Address("db.example", os.Getenv("PW"))
	db.Address("db.example", "***")
	db.WithPassword("tulip15") // want `password is written`
	_ = db.Settings{
		Host:     "db.example",
		Password: "tulip16", // want `password is written`
	}
}

type setting struct{ name, initial string }

var hostSetting, passwordSetting = setting{"HOST", "localhost"}, setting{"USER", "app"}

func silent(host string) []string {
	return []string{
		fmt.Sprintf("redis://app:%s@%s", "other", host),
		fmt.Sprintf("postgres://app:%s@%s", "xxxxx", host),
		fmt.Sprintf("postgres://%s:%s@%s", "app", os.Getenv("PW"), "db.example"),
		fmt.Sprintf("postgres://app:%s@%s", passwordSetting.initial, hostSetting.initial),
		fmt.Sprintf("UPDATE users SET password=%s", "hash"),
		fmt.Sprintf("postgres://%s:%s/shop", host, "5432"),
	}
}

package standins

import (
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/jackc/pgx/v5"
)

func Describe(c *pgx.ConnConfig) string {
	shown := "(empty)"
	if c.Password != "" {
		shown = "(set)"
	}
	return fmt.Sprintf("host=%s user=%s password=%s", c.Host, c.User, shown)
}

func Summary(c *pgx.ConnConfig) string {
	return fmt.Sprintf("host=%s user=%s password=%s", c.Host, c.User, "withheld")
}

func Reparse(c *pgx.ConnConfig) (*pgx.ConnConfig, error) {
	return pgx.ParseConfig(fmt.Sprintf("host=%s user=%s password=%s", c.Host, c.User, "tulip01")) // want `password is written`
}

func Status(host, password string) string {
	shown := "none"
	if len(password) > 0 {
		shown = "given"
	}
	return fmt.Sprintf("host=%s password=%s", host, shown)
}

func ByStage(host string, live bool) string {
	password := "tulip02"
	if live {
		password = "tulip03"
	}
	return fmt.Sprintf("host=%s password=%s", host, password) // want `password is written`
}

func line(host string) string { return fmt.Sprintf("host=%s password=%s", host, "withheld") }

func Log(host string) { log.Println("connecting:", line(host)) }

func resolve(v string) string {
	if key, ok := strings.CutPrefix(v, "env:"); ok {
		return os.Getenv(key)
	}
	return v
}

func expand(v string) string {
	if v[0] == '@' {
		return os.Getenv(v[1:])
	}
	return v
}

func env(key, fallback string) string {
	if v := os.Getenv(key); v != "" {
		return v
	}
	return fallback
}

type settings struct{ password string }

func load() settings {
	s := settings{password: env("PW", "unset")}
	if s.password == "unset" {
		log.Fatal("set PW")
	}
	return s
}

func Guarded(c *pgx.ConnConfig) {
	c.Password = resolve("env:DB_PASSWORD")
	c.Password = expand("@DB_PASSWORD")
	c.Password = load().password
	c.Password = env("PW", "tulip04") // want `password is written`
}

func GuardedAfterwards(c *pgx.ConnConfig) {
	c.Password = env("PW", "unset")
	if c.Password == "unset" {
		log.Fatal("set PW")
	}
}

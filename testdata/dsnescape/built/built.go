// Package built makes connection URLs in one function.
package built

import (
	"crypto/rand"
	"fmt"
	"log"
	"net/url"
	"os"
	"strings"

	"github.com/jackc/pgx/v5/pgxpool"
)

func Formatted(host, password string) (*pgxpool.Config, error) {
	return pgxpool.ParseConfig(fmt.Sprintf("postgres://app:%s@%s/shop", password, host)) // want `^the password goes into the connection URL without escaping, so one with / or % in it .*; build a url.URL with url.UserPassword$`
}

func Joined() (*pgxpool.Config, error) {
	return pgxpool.ParseConfig("postgresql://app:" + os.Getenv("PASSWORD") + "@db/shop") // want `without escaping`
}

func Whole(host, password string) (*pgxpool.Config, error) {
	address := url.URL{Scheme: "postgres", User: url.UserPassword("app", password), Host: host}
	return pgxpool.ParseConfig(address.String())
}

func Escaped(password string) {
	pgxpool.ParseConfig("postgres://app:" + url.PathEscape(password) + "@db/shop")
	pgxpool.ParseConfig("postgres://app:" + url.QueryEscape(password) + "@db/shop")
	pgxpool.ParseConfig(fmt.Sprintf("postgres://%s@db/shop", url.UserPassword("app", password)))
}

func Constant() {
	const password = "example"
	pgxpool.ParseConfig(fmt.Sprintf("postgres://app:%s@db/shop", password))
}

func NoPassword(host, port string) {
	pgxpool.ParseConfig(fmt.Sprintf("postgres://%s:%s/shop", host, port))
}

func Keywords(password string) {
	pgxpool.ParseConfig(fmt.Sprintf("host=db user=app password=%s", password))
}

func Broker(password string) string { return fmt.Sprintf("amqp://app:%s@queue/", password) }

func Generated() {
	pgxpool.ParseConfig("postgres://app:" + rand.Text() + "@db/shop")
}

func ByHand(password string) {
	pgxpool.ParseConfig("postgres://app:" + strings.ReplaceAll(password, "/", "%2F") + "@db/shop")
}

func Masked(password string) string {
	return "postgres://app:" + strings.Repeat("*", len(password)) + "@db/shop"
}

func Logged(password string) { log.Print("postgres://app:" + password + "@db/shop") }

func Required(getenv func(string) string) {
	if password := strings.TrimSpace(getenv("PASSWORD")); password != "" {
		pgxpool.ParseConfig("postgres://app:" + password + "@db/shop") // want `without escaping`
	}
}

package settings

import "net/url"

func DSN(host, most string) string {
	return "postgres://" + host + "?" + url.Values{"pool_max_conns": {most}}.Encode()
}

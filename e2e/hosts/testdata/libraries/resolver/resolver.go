package resolver

import "net"

func Check(host string) error {
	_, err := net.LookupHost(host)
	return err
}

type DNS struct{}

func (DNS) Verify(host string) error { return Check(host) }

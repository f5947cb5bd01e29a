package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// ErrAddress means that an address is not one that the page may be served on.
var ErrAddress = errors.New("not a loopback address")

// Listen listens on a loopback address, such as 127.0.0.1:0, and refuses any other.
func Listen(ctx context.Context, address string) (net.Listener, error) {
	host, port, err := net.SplitHostPort(address)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil || !isLoopback(host) {
		return nil, fmt.Errorf("%q is %w with a port, such as 127.0.0.1:8080", address, ErrAddress)
	}
	if strings.EqualFold(host, "localhost") {
		host = "127.0.0.1" // A resolver could say otherwise.
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, port))
}

// Serve answers on a listener until the context ends.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: s, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, MaxHeaderBytes: 64 << 10}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func isLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && addr.IsLoopback()
}

// admit refuses a request that another site could have caused: one to a name that was
// pointed at this machine, or one from another page.
func admit(r *http.Request) error {
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	host := url.URL{Host: r.Host}
	if local == nil || !local.IP.IsLoopback() || !isLoopback(host.Hostname()) || cmp.Or(host.Port(), "80") != strconv.Itoa(local.Port) {
		return errors.New("refused: the Host is not this server's loopback address")
	}
	for _, origin := range r.Header.Values("Origin") {
		if origin != "http://"+r.Host {
			return errors.New("refused: the Origin is another site")
		}
	}
	// Another site may link to the page, and do nothing else.
	if site := r.Header.Get("Sec-Fetch-Site"); site != "" && site != "same-origin" && site != "none" && r.URL.Path != "/" {
		return errors.New("refused: the request comes from another site")
	}
	return nil
}

// secure lets the page load only its own files. Trusted types make the browser refuse
// any string as HTML, so packet text can only ever be text.
func secure(h http.Header) {
	h.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "+
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Cache-Control", "no-store")
}

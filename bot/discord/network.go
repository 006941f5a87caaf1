package discord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

var errPlainText = errors.New("an unencrypted connection is allowed only on loopback")

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// network is HTTP that is encrypted or stays on this machine.
type network struct{ *http.Transport }

func newNetwork() network {
	t := http.DefaultTransport.(*http.Transport).Clone()
	t.MaxIdleConns, t.MaxIdleConnsPerHost = 128, 128
	t.ResponseHeaderTimeout = 20 * time.Second
	// Every request shares one HTTP/2 connection, so a dead one must be found soon.
	t.HTTP2 = &http.HTTP2Config{SendPingTimeout: 15 * time.Second, PingTimeout: 5 * time.Second}
	return network{t}
}

func (n network) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.Scheme != "https" && !isLoopback(req.URL.Hostname()) {
		return nil, errPlainText
	}
	return n.Transport.RoundTrip(req)
}

// rerouter sends every request to the configured API. It turns the responses
// that mean "not now" into errors, since discordgo mishandles several of them.
type rerouter struct {
	api  *url.URL
	next http.RoundTripper
}

func (r rerouter) RoundTrip(req *http.Request) (*http.Response, error) {
	moved, address := *req, *req.URL
	address.Scheme, address.Host = r.api.Scheme, r.api.Host
	moved.URL, moved.Host = &address, ""
	resp, err := r.next.RoundTrip(&moved)
	if err != nil || (resp.StatusCode != http.StatusTooManyRequests && resp.StatusCode < http.StatusInternalServerError) {
		return resp, err
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode == http.StatusTooManyRequests {
		return nil, readLimit(resp)
	}
	return nil, fmt.Errorf("the API answered %s", resp.Status)
}

// limited says that a rate limit forbids a request for a while.
type limited struct {
	after  time.Duration
	global bool
}

func (l *limited) Error() string {
	return fmt.Sprintf("rate limited for %v", l.after.Round(time.Millisecond))
}

func readLimit(resp *http.Response) *limited {
	var body struct {
		RetryAfter float64 `json:"retry_after"`
		Global     bool    `json:"global"`
	}
	if err := json.NewDecoder(resp.Body).Decode(&body); err != nil || body.RetryAfter <= 0 {
		// The proxy in front of Discord answers with a page, and bans the whole address.
		return &limited{after: max(time.Second, headerSeconds(resp.Header, "Retry-After")), global: err != nil}
	}
	return &limited{after: seconds(body.RetryAfter), global: body.Global}
}

func headerSeconds(header http.Header, name string) time.Duration {
	n, _ := strconv.ParseFloat(header.Get(name), 64) // absent is zero
	return seconds(n)
}

func seconds(n float64) time.Duration { return time.Duration(n * float64(time.Second)) }

// withoutURL drops the address from an error of net/http: it may hold a token.
func withoutURL(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

// download fetches an attachment whose size is known.
func (c *Client) download(ctx context.Context, address string, size int) ([]byte, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, withoutURL(err)
	}
	resp, err := c.files.Do(req)
	if err != nil {
		return nil, withoutURL(err)
	}
	defer func() { _ = resp.Body.Close() }()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the file host answered %s", resp.Status)
	}
	const slack = 1 << 20 // the host may re-encode a picture
	return io.ReadAll(http.MaxBytesReader(nil, resp.Body, int64(size)+slack))
}

package bot

import (
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

// queues lets one change at a time run in each guild. A guild's campaigns
// share a queue because they divide its channels between them.
type queues struct {
	mu     sync.Mutex
	guilds map[string]*queue
}

type queue struct {
	sync.Mutex
	users int
}

// enter waits for the guild's turn, and returns the function that ends it.
func (qs *queues) enter(guild string) (leave func()) {
	qs.mu.Lock()
	q := qs.guilds[guild]
	if q == nil {
		if qs.guilds == nil {
			qs.guilds = map[string]*queue{}
		}
		q = &queue{}
		qs.guilds[guild] = q
	}
	q.users++
	qs.mu.Unlock()

	q.Lock()
	return func() {
		q.Unlock()
		qs.mu.Lock()
		defer qs.mu.Unlock()
		if q.users--; q.users == 0 {
			delete(qs.guilds, guild)
		}
	}
}

// limiter bounds how fast each user sends commands. A nil limiter admits all.
type limiter struct {
	perMinute int
	users     *lru.Cache[string, *rate.Limiter]
}

func newLimiter(perMinute int) *limiter {
	if perMinute <= 0 {
		return nil
	}
	return &limiter{perMinute, must(lru.New[string, *rate.Limiter](4096))}
}

func (l *limiter) admit(user string, now time.Time) error {
	if l == nil {
		return nil
	}
	bucket, ok := l.users.Get(user)
	if !ok {
		bucket = rate.NewLimiter(rate.Limit(l.perMinute)/60, l.perMinute)
		l.users.Add(user, bucket)
	}
	if !bucket.AllowN(now, 1) {
		return Refuse("That is more than %d commands in a minute. Wait a few seconds and try again.", l.perMinute)
	}
	return nil
}

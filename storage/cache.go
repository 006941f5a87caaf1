package storage

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// The cache holds a megabyte or so in ordinary play.
const (
	maxShelves    = 512
	maxShelfItems = 16
	maxCachedData = 512 // bytes, so that sheets and histories stay out
)

// cache keeps the few small records that nearly every command reads: its
// campaign, member, calendar, settings and place. It has a shelf for each
// campaign, and one for each guild's roots.
//
// A commit drops the shelves that it outdates before it is acknowledged. A
// reader takes its shelf before it queries, so what it read before a commit can
// land only on a dropped shelf.
type cache struct{ shelves *lru.Cache[scope, *shelf] }

// scope is a campaign or a guild.
type scope struct{ campaign, guild string }

// lookup is a kind of record, with an ID or a key or neither.
type lookup struct{ kind, id, key string }

type shelf struct {
	mu    sync.Mutex
	items []shelved
}

type shelved struct {
	lookup
	records []Record
}

func newCache() *cache {
	shelves, _ := lru.New[scope, *shelf](maxShelves) // it refuses only a size below 1
	return &cache{shelves}
}

// records returns what query would, which the caller must not change. A nil cache keeps nothing.
func (c *cache) records(in scope, l lookup, query func() ([]Record, error)) ([]Record, error) {
	if c == nil {
		return query()
	}
	s, ok := c.shelves.Get(in)
	if !ok {
		s = &shelf{}
		c.shelves.Add(in, s)
	}
	if records, ok := s.get(l); ok {
		return records, nil
	}
	records, err := query()
	if err == nil {
		s.put(l, records)
	}
	return records, err
}

func (s *shelf) get(l lookup) ([]Record, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, item := range s.items {
		if item.lookup == l {
			return item.records, true
		}
	}
	return nil, false
}

func (s *shelf) put(l lookup, records []Record) {
	size := 0
	for _, r := range records {
		size += len(r.Data)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if size <= maxCachedData && len(s.items) < maxShelfItems {
		s.items = append(s.items, shelved{l, records})
	}
}

// outdate drops what a change may have made untrue.
func (c *cache) outdate(change *Change) {
	root := change.NewInGuild != ""
	for _, r := range change.Records {
		root = root || r.ID == change.Campaign
	}
	for _, ref := range change.Deleted {
		root = root || ref.ID == change.Campaign
	}
	if root { // which is rare, and the change does not name its guild
		c.shelves.Purge()
	} else if len(change.Records)+len(change.Deleted) > 0 {
		c.shelves.Remove(scope{campaign: change.Campaign})
	}
}

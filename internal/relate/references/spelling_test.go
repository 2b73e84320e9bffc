package references

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSlipsAndSiblings(t *testing.T) {
	for _, pair := range [][2]string{
		{"wbe", "web"}, {"cart-secrets", "cart-secret"}, {"cart_db", "cart-db"}, {"cartdb", "cart-db"},
		{"cart-tsl", "cart-tls"}, {"cart-credentails", "cart-credentials"}, {"cart-configuraiton", "cart-configuration"},
		{"postgress-2", "postgres-2"},
	} {
		assert.True(t, IsSlip(pair[0], pair[1]), "%v", pair)
	}
	for _, pair := range [][2]string{
		{"db-1", "db-2"}, {"db-ro", "db-rw"}, {"zone-a", "zone-b"}, {"app", "api"}, {"cart-v1", "cart-v12"},
		{"proxy-internal", "proxy-external"}, {"ingress", "egress"}, {"cart", "cart2"}, {"cart-db", "cart"}, {"web", "web"},
	} {
		assert.False(t, IsSlip(pair[0], pair[1]), "%v", pair)
	}
}

func TestASlipAtEitherEndIsFoundAmongManyNames(t *testing.T) {
	names := []string{"orders-database"}
	for i := range 5000 {
		names = append(names, fmt.Sprintf("%c%c-other-%d", 'a'+i%26, 'a'+i/26%26, i))
	}
	spellings := NewSpellings(names)
	assert.Equal(t, "orders-database", spellings.Meant("roders-database"))
	assert.Equal(t, "orders-database", spellings.Meant("orders-databaes"))
	assert.Empty(t, spellings.Meant("orders-cache"))
}

isolated: true
baseUrl: http://127.0.0.1:3000
allowedHosts: ["127.0.0.1"]
mutedHosts: [js.stripe.com] # the checkout loads it even when cards are turned off
sandboxPurchases: true # cash on delivery, in a database that is thrown away

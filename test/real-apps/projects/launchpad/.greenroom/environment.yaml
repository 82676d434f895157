isolated: true
baseUrl: http://127.0.0.1:3000/
allowedHosts: ["127.0.0.1:3000"]
sandboxPurchases: true

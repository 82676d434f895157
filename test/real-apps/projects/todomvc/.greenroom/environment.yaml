isolated: true
baseUrl: http://127.0.0.1:8080
allowedHosts: ["127.0.0.1"]

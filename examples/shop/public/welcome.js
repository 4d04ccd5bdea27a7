const visitor = decodeURIComponent(location.hash.slice(1));
document.getElementById('greeting').innerHTML = `Hello, ${visitor}`;

fetch('/api/products?name=Kettle');

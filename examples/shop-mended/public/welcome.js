const visitor = decodeURIComponent(location.hash.slice(1));
document.getElementById('greeting').textContent = `Hello, ${visitor}`;

fetch('/api/products?name=Kettle');

title: Lot
x-key: url
required: [crop]
properties:
  crop: { type: string }
  url: { type: string, format: uri }
  price: { properties: { amount: { type: number, format: price }, currency: { type: string, format: currency } } }
  change: { type: number, format: percent }
  grade: { enum: [a, b] }
  notes: { items: { type: string } }
  inStock: { type: boolean }
  time: { type: string, format: date-time }
  market: { type: string }
  buyer: { type: string }

# The invented shoppers of the demo's history, by language. `often` is a weight, and {} a shopper's number.
zh:
  often: 3
  name: "示例顾客{}"
  address: "浙江省杭州市西湖区示例路 {} 号"
  carrier: 顺丰速运
  buys: [BEIZI-1, FANBU-1]
en:
  often: 7
  name: "Sample Shopper {}"
  address: "{} Sample Street, Portland, OR 97205"
  carrier: UPS
  buys: [MUG-1, TOTE-1, SWEATER-2, LAMP-1]

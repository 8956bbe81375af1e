// rules/conventions.md, "Numbers and rounding". Never negative, never rounded.

/** An exact number that keeps its count of decimals. Comparisons take a Decimal or a whole number. */
export class Decimal {
  /** `new Decimal(1250, 2)` is 12.50. */
  constructor(digits, decimals = 0) {
    this.digits = BigInt(digits);
    this.decimals = decimals;
  }

  get wholePart() {
    return this.digits / 10n ** BigInt(this.decimals);
  }

  is(other) {
    return this.#compare(other) === 0n;
  }

  isFrom(other) {
    return this.#compare(other) >= 0n;
  }

  isAbove(other) {
    return this.#compare(other) > 0n;
  }

  isBelow(other) {
    return this.#compare(other) < 0n;
  }

  isAtMost(other) {
    return this.#compare(other) <= 0n;
  }

  isMultipleOf(whole) {
    return this.digits % new Decimal(whole).#digitsWith(this.decimals) === 0n;
  }

  plus(other) {
    const decimals = Math.max(this.decimals, other.decimals);
    return new Decimal(this.#digitsWith(decimals) + other.#digitsWith(decimals), decimals);
  }

  /** The product, which has no decimals if it is whole. */
  scaled(factor) {
    const product = new Decimal(this.digits * BigInt(factor), this.decimals);
    return product.isMultipleOf(1) ? new Decimal(product.wholePart) : product;
  }

  hundredth() {
    return new Decimal(this.digits, this.decimals + 2);
  }

  toString() {
    const digits = this.digits.toString().padStart(this.decimals + 1, "0");
    return this.decimals === 0 ? digits : `${digits.slice(0, -this.decimals)}.${digits.slice(-this.decimals)}`;
  }

  #digitsWith(decimals) {
    return this.digits * 10n ** BigInt(decimals - this.decimals);
  }

  #compare(value) {
    const other = value instanceof Decimal ? value : new Decimal(value);
    const decimals = Math.max(this.decimals, other.decimals);
    return this.#digitsWith(decimals) - other.#digitsWith(decimals);
  }
}

export { connect } from '../postgres/connect.ts';

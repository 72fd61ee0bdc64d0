import { planningCases } from '../planning/suite.ts';

planningCases(() => 'sandbox');
